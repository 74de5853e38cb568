import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { Webhook } from "standardwebhooks";
import { type AllowList, resolveAllowed } from "../../nats/allow-list.ts";
import { VERSION } from "../../platform/index.ts";

const DEADLINE_MS = 10_000;

export interface Message {
  url: string;
  secret: string;
  id: string;
  payload: string;
}

/** `error` is null if the receiver took the message. */
export interface SendResult {
  responseStatus: number | null;
  error: string | null;
}

export const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$/g, "");

/** One signed request. Only the answer's status is read, so a webhook cannot be used to read from a host. */
export async function send(message: Message, allowList: AllowList, stopping: AbortSignal): Promise<SendResult> {
  try {
    const status = await post(message, await resolveAllowed(hostOf(new URL(message.url)), allowList), stopping);
    if (status >= 200 && status < 300) return { responseStatus: status, error: null };
    const advice = status >= 300 && status < 400 ? " Redirects are not followed: give the final URL." : "";
    return { responseStatus: status, error: `The receiver answered ${status}.${advice}` };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { responseStatus: null, error: message || `The connection failed (${code}).` };
  }
}

function post({ url, secret, id, payload }: Message, addresses: string[], signal: AbortSignal): Promise<number> {
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "user-agent": `Headgate/${VERSION}`,
    "webhook-id": id,
    "webhook-timestamp": Math.floor(now.getTime() / 1000),
    "webhook-signature": new Webhook(secret).sign(id, now, payload),
  };
  // The name must not be resolved a second time, to an address that was never checked.
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_host, _options, callback) => setImmediate(callback, null, found);
  const options = { method: "POST", headers, lookup, autoSelectFamily: true, agent: false, signal };
  return new Promise((resolve, reject) => {
    const request = (url.startsWith("https:") ? httpsRequest : httpRequest)(url, options, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    });
    const giveUp = () => request.destroy(new Error(`The receiver did not answer within ${DEADLINE_MS / 1000} s.`));
    const deadline = setTimeout(giveUp, DEADLINE_MS);
    request.on("error", reject).on("close", () => {
      clearTimeout(deadline);
      reject(new Error("The receiver closed the connection."));
    });
    request.end(payload);
  });
}
