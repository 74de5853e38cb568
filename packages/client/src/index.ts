import type { Problem } from "@headgate/shared/contract";
import { isObject, parseJson, stringifyJson } from "@headgate/shared/values";
import createFetchClient, { type Client as FetchClient } from "openapi-fetch";
import type { components, operations, paths } from "./generated.ts";

export * from "./revisions.ts";
export type { components, operations, paths };
export type Schemas = components["schemas"];
export type Client = FetchClient<paths>;

/** An answer that is not a success. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(readonly problem: Problem) {
    super(problem.detail);
  }

  get status(): number {
    return this.problem.status;
  }

  get code(): string {
    return this.problem.code;
  }
}

export interface ClientOptions {
  /** Where Headgate listens, without `/api/v1`. */
  baseUrl: string;
  /** Without one, a browser sends its cookie. */
  token?: string;
  fetch?: (request: Request) => Promise<Response>;
}

/** Keeps 64-bit integers exact, and throws `ApiError` for a problem. A body that is a string is sent as it is. */
export function createClient({ baseUrl, token, fetch }: ClientOptions): Client {
  const client = createFetchClient<paths>({
    baseUrl: `${baseUrl.replace(/\/+$/, "")}/api/v1`,
    headers: token ? { authorization: `Bearer ${token}` } : undefined,
    bodySerializer: (body) => (typeof body === "string" ? body : stringifyJson(body)),
    ...(fetch && { fetch }),
  });
  client.use({
    async onResponse({ response, options }) {
      if (!response.ok) throw new ApiError(await readProblem(response));
      if (options.parseAs !== "json" || response.status === 204) return undefined;
      // openapi-fetch calls json() only for an answer that states its length; otherwise it would round.
      const text = await response.text();
      const headers = new Headers(response.headers);
      headers.set("content-length", String(text.length));
      return Object.assign(new Response(text, { status: response.status, headers }), {
        json: async () => parseJson(text),
      });
    },
  });
  return client;
}

/** The data of a call, which has succeeded if it did not throw: `await dataOf(client.GET("/tenants"))`. */
export async function dataOf<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

/** Every item of a list, page by page. */
export async function allItems<T>(
  page: (cursor: string | undefined) => Promise<{ data?: { items: T[]; nextCursor: string | null } }>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const data = await dataOf(page(cursor));
    items.push(...data.items);
    cursor = data.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

type CompliancePage = Schemas["Compliance"];

/** All pages of the fleet's compliance, as one. */
export async function wholeCompliance(
  page: (cursor: string | undefined) => Promise<{ data?: CompliancePage }>,
): Promise<Omit<CompliancePage, "nextCursor">> {
  const pages: CompliancePage[] = [];
  const items = await allItems(async (cursor) => {
    const data = await dataOf(page(cursor));
    pages.push(data);
    return { data };
  });
  return { items, tenants: pages.flatMap(({ tenants }) => tenants), rules: pages[0]?.rules ?? 0 };
}

/** Also for an answer from something in between, such as a proxy's error page. */
async function readProblem(response: Response): Promise<Problem> {
  const { status, statusText: title, headers } = response;
  const body = headers.get("content-type")?.includes("problem+json") ? parseJson(await response.text()) : null;
  if (isObject(body)) return body as Problem;
  const detail = `The answer was ${`${status} ${title}`.trim()}, and did not come from Headgate's API.`;
  return { type: "about:blank", title, status, code: "unexpected-answer", detail };
}
