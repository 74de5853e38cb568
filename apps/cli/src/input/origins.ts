import { asFailure, Failure, type Fault } from "../failure.ts";

/** Where a document that is sent to the server came from. */
export interface Origin {
  locate(fault: Fault): Pick<Fault, "file" | "line">;
}

/** By the name that the server's errors use, such as manifest/orders. The whole body has the empty name. */
export type Origins = ReadonlyMap<string, Origin>;

export function locate(fault: Fault, origins: Origins): Fault {
  return { ...fault, ...origins.get(fault.document ?? "")?.locate(fault) };
}

/** Makes the server's errors name the user's files and lines. */
export async function located<T>(call: Promise<T>, from: Origin | Origins | undefined): Promise<T> {
  try {
    return await call;
  } catch (error) {
    const failure = asFailure(error);
    if (!failure || !from) throw error;
    const origins = "locate" in from ? new Map([["", from]]) : from;
    const errors = failure.particulars.errors?.map((fault) => locate(fault, origins));
    throw new Failure(failure.code, failure.message, { ...failure.particulars, errors });
  }
}

/** Finds the file of one tenant's blocker. */
export type BlockerLocator = (fault: Fault, slug: string) => Fault;
