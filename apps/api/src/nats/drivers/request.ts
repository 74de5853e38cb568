import type { Info } from "@headgate/shared";
import { isNotFound } from "../read.ts";
import type { Session } from "../session.ts";

/** Longer than a read's: deleting or trimming a large stream takes a while. */
export const WRITE_TIMEOUT_MS = 10_000;

export const requestWrite = (session: Session, api: string, body?: unknown) =>
  session.request<Info>(api, body, { timeoutMs: WRITE_TIMEOUT_MS });

/** What is gone already counts as deleted. */
export async function requestDelete(session: Session, api: string): Promise<null> {
  await requestWrite(session, api).catch((error) => {
    if (!isNotFound(error)) throw error;
  });
  return null;
}
