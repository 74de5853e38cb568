import { STATUS_CODES } from "node:http";
import type { Checked, Issue } from "@headgate/shared";

/** Throw one to answer with an RFC 9457 problem. `members` are added to its body. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly members: { errors?: Issue[]; [name: string]: unknown } = {},
  ) {
    super(detail);
  }

  toBody() {
    const { status, code, message: detail } = this;
    return { type: "about:blank", title: STATUS_CODES[status], status, code, detail, ...this.members };
  }
}

export function notFound(detail: string): Problem {
  return new Problem(404, "not-found", detail);
}

/** A 422 whose detail repeats the first fault, for callers that print nothing else. */
export function invalid(errors: Issue[]): Problem {
  const [first] = errors;
  const place = [first?.document, first?.line && `line ${first.line}`, first?.pointer].filter(Boolean).join(", ");
  const more = errors.length > 1 ? ` (${errors.length - 1} more in "errors")` : "";
  return new Problem(422, "invalid", `${place && `${place}: `}${first?.detail}${more}`, { errors });
}

/** A 422 for one fault. `part` is where the pointer leads, if not into the body. */
export function invalidAt(pointer: string, detail: string, part?: "query" | "headers"): Problem {
  return invalid([{ document: part, pointer, detail }]);
}

/** The checked value, or a 422. */
export function valid<T>(result: Checked<T>): T {
  if (result.ok) return result.value;
  throw invalid(result.issues);
}
