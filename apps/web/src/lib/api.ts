import { ApiError, allItems, createClient, dataOf } from "@headgate/client";
import type { Problem } from "@headgate/shared/contract";

export const API_ROOT = `${location.origin}/api/v1`;

export const api = createClient({ baseUrl: location.origin });

// The API's own words are for scripts. Signing in and invitations have their own reasons to refuse.
api.use({
  onResponse({ response, schemaPath }) {
    if (response.status !== 401 || /^\/(session$|invitation)/.test(schemaPath)) return;
    const detail = "Sign in again in another tab, and then try this once more.";
    throw new ApiError({ ...problem("unauthenticated", "Your session has ended", detail), status: 401 });
  },
});

/** The data of an answer. Anything else is thrown, for `problemOf` and `ProblemAlert` to read. */
export function unwrap<T>(call: Promise<{ data?: T }>): Promise<T> {
  return dataOf(call).catch((error) => {
    // This is how fetch says that no answer came.
    if (!(error instanceof TypeError)) throw error;
    throw new ApiError(
      problem("offline", "Headgate did not answer", "Check that it is running, and that you can reach it."),
    );
  });
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ApiError) return error.problem;
  return problem("unexpected", "Something went wrong", error instanceof Error ? error.message : String(error));
}

function problem(code: string, title: string, detail: string): Problem {
  return { type: "about:blank", status: 0, code, title, detail };
}

export type PageCall<T> = Promise<{ data?: { items: T[]; nextCursor: string | null } }>;

/** Every item of a list, page after page. */
export function allPages<T>(page: (cursor?: string) => PageCall<T>): Promise<T[]> {
  return allItems(async (cursor) => ({ data: await unwrap(page(cursor)) }));
}
