import { ApiError } from "@headgate/client";
import { globals, variable } from "./globals.ts";

/** One thing that is wrong, and where. */
export interface Fault {
  detail: string;
  file?: string;
  line?: number;
  pointer?: string;
  /** For a fault in something stored, such as manifest/orders. */
  document?: string;
}

interface Particulars {
  errors?: Fault[];
  /** Commands that get the user further. */
  next?: string[];
  /** More members for `--json`, such as the plan. */
  members?: object;
}

/** Ends the command with exit code 1 and a message, without a stack. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    detail: string,
    readonly particulars: Particulars = {},
  ) {
    super(detail);
  }
}

export function usage(detail: string): Failure {
  return new Failure("usage", detail);
}

export function invalid(errors: Fault[]): Failure {
  return new Failure("invalid", `Found ${errors.length === 1 ? "1 error" : `${errors.length} errors`}.`, { errors });
}

/** Undefined for a bug, which keeps its stack. */
export function asFailure(error: unknown): Failure | undefined {
  if (error instanceof Failure) return error;
  if (!(error instanceof ApiError)) return undefined;
  const { code, detail, errors, ...members } = error.problem;
  if (error.status === 401) {
    const advice = "Headgate needs a valid token. Set HEADGATE_TOKEN, or name its file with --token-file.";
    // Without a token, the server's words are about headers.
    return new Failure(code, globals.tokenFile || variable("HEADGATE_TOKEN") ? `${detail} ${advice}` : advice, {
      members,
    });
  }
  return new Failure(code, code === "invalid" && errors ? invalid(errors).message : detail, { errors, members });
}
