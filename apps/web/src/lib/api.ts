import { createClient } from "@headgate/client";
import type { Problem } from "@headgate/shared/contract";
import { isObject } from "@headgate/shared/values";

export const API_ROOT = `${location.origin}/api/v1`;

export const api = createClient({ baseUrl: location.origin });

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** The data of an answer. Anything else is thrown, for `problemOf` and `ProblemAlert` to read. */
export async function unwrap<T>(call: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch((cause) => {
    if (!(cause instanceof TypeError)) throw cause;
    throw new Refusal(
      problem(0, "offline", "Headgate did not answer", "Check that it is running, and that you can reach it."),
    );
  });
  if (response.ok) return data as T;
  if (isObject(error) && typeof error.detail === "string") throw new Refusal(error as Problem);
  const detail = `Headgate, or a proxy in front of it, answered with status ${response.status}.`;
  throw new Refusal(problem(response.status, "unexpected", "The request failed", detail));
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return problem(0, "unexpected", "Something went wrong", error instanceof Error ? error.message : String(error));
}

function problem(status: number, code: string, title: string, detail: string): Problem {
  return { type: "about:blank", status, code, title, detail };
}

/** Every item of a list, page after page. */
export async function allPages<T>(
  page: (cursor?: string) => Promise<{ items: T[]; nextCursor?: string | null }>,
): Promise<T[]> {
  let all: T[] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await page(cursor);
    all = all.concat(items);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  return all;
}
