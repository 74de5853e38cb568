import { createClient } from "@headgate/client";
import { Failure, usage } from "../failure.ts";
import { globals, variable } from "../globals.ts";
import { readText } from "../input/files.ts";

const DEFAULT_URL = "http://127.0.0.1:7420";

export function baseUrl(): string {
  const text = (globals.url || variable("HEADGATE_URL") || DEFAULT_URL).trim();
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The text is not repeated, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw usage("--url and HEADGATE_URL take an address such as https://headgate.example.com, without a login.");
  }
  return url.origin + url.pathname.replace(/\/*(api\/v1\/*)?$/, "");
}

export const api = () => createClient({ baseUrl: baseUrl(), fetch: send });

/** The token's file is read once, since it may be stdin. */
let reading: Promise<string> | undefined;

async function send(request: Request): Promise<Response> {
  reading ??= globals.tokenFile ? readText(globals.tokenFile) : undefined;
  const token = ((await reading) ?? variable("HEADGATE_TOKEN"))?.trim();
  if (reading && !token) throw usage("The file that --token-file names is empty. Put the token in it.");
  if (token && !/^[ -~]+$/.test(token)) throw usage("The token holds a line break or another character that none has.");
  if (token) request.headers.set("authorization", `Bearer ${token}`);
  // A redirect would drop the token, and turn a POST into a GET.
  const response = await fetch(request, { redirect: request.redirect === "error" ? "error" : "manual" }).catch(
    (error) => {
      throw unreachable(error);
    },
  );
  const location = response.headers.get("location");
  if (response.status >= 300 && response.status < 400 && location) {
    throw new Failure(
      "redirected",
      `${baseUrl()} redirects to ${location}. Set HEADGATE_URL to Headgate's own address.`,
    );
  }
  if (response.ok && response.headers.get("content-type")?.includes("html")) {
    throw new Failure("unexpected-answer", `${baseUrl()} answers with a page, not the API. Check HEADGATE_URL.`);
  }
  return response;
}

export function unreachable(error: Error): Failure {
  const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
  return new Failure(
    "unreachable",
    `Headgate at ${baseUrl()} does not answer (${message || code}). Start it with "headgate serve", or set HEADGATE_URL.`,
  );
}

/** How fetch reports a connection that broke in the middle of an answer. */
export function isCutOff(error: unknown): error is Error {
  return error instanceof TypeError
    ? error.cause instanceof Error
    : error instanceof Error && error.name === "TimeoutError";
}

export const AS_YAML = { headers: { accept: "application/yaml" }, parseAs: "text" } as const;

/** A body that the server keeps as typed. */
export function yamlBody(text: string) {
  return { body: text as never, headers: { "content-type": "application/yaml" } };
}
