import { parseJson, stringifyJson } from "@headgate/shared";

export interface Answer {
  status: number;
  /** Parsed with exact integers if it is JSON, else the text. */
  // biome-ignore lint/suspicious/noExplicitAny: tests read into answers freely
  body: any;
  text: string;
  headers: Headers;
}

export type Http = ReturnType<typeof http>;

/** A client for `/api/v1`. It never throws for a status. A body that is a string is sent as YAML, unless a header says otherwise. */
export function http(url: string, token?: string, always: Record<string, string> = {}) {
  async function request(method: string, path: string, body?: unknown, headers = {}): Promise<Answer> {
    const raw = typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      redirect: "manual",
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "content-type": raw ? "application/yaml" : "application/json" }),
        ...always,
        ...headers,
      },
      body: raw || body === undefined ? body : stringifyJson(body),
    });
    const text = await response.text();
    const isJson = text !== "" && /[/+]json/.test(response.headers.get("content-type") ?? "");
    return { status: response.status, body: isJson ? parseJson(text) : text, text, headers: response.headers };
  }
  return {
    request,
    get: (path: string, headers = {}) => request("GET", path, undefined, headers),
    delete: (path: string, headers = {}) => request("DELETE", path, undefined, headers),
    put: (path: string, body?: unknown, headers = {}) => request("PUT", path, body, headers),
    post: (path: string, body?: unknown, headers = {}) => request("POST", path, body, headers),
    patch: (path: string, body?: unknown, headers = {}) => request("PATCH", path, body, headers),
  };
}

/** The body of a call that must succeed, as in a test's set-up. */
export async function ok(call: Promise<Answer>) {
  const { status, body, text } = await call;
  if (status >= 300) throw new Error(`Expected a success, but got ${status}: ${text.slice(0, 2000)}`);
  return body;
}
