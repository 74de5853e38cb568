import type { DocumentRef } from "@headgate/client";
import { type Json, type JsonObject, readYaml } from "@headgate/shared";
import { toYaml } from "@headgate/shared/yaml-edit";
import { queryOptions } from "@tanstack/react-query";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import type { UnsavedSlot } from "../../lib/unsaved.ts";

export interface Version<T> {
  value: T;
  /** null for a document that does not exist. */
  etag: string | null;
}

export type Precondition = { "if-match": string } | { "if-none-match": "*" };

/** Where a document is kept, and how it reads as text. */
export interface Store<T> {
  key: readonly string[];
  load(): Promise<Version<T>>;
  /** A shared document's save is refused if it would take tenants off a rollout's draft, unless `moveBack`. */
  save(value: T, headers: Precondition, moveBack: boolean): Promise<{ response: Response }>;
  /** Where edits wait until they are saved. A document that holds secrets has no such place. */
  unsaved?(): UnsavedSlot<T>;
  toText(value: T): string;
  /** Without it, two people's changes cannot be combined. */
  fromText?(text: string): T | undefined;
  /** For a document that has a history. */
  history?: DocumentRef & { read?(text: string): T };
}

export function storeQuery<T>({ key, load, unsaved }: Store<T>) {
  const queryFn = () => forgetIfApplied(unsaved?.()).then(load);
  // Never from an earlier visit's cache: an editor that opened on an old version would end in a conflict.
  return queryOptions({ queryKey: key, queryFn, gcTime: 0 });
}

/** Edits that a plan has carried through are no longer unsaved, whatever became of the document after that. */
async function forgetIfApplied<T>(slot: UnsavedSlot<T> | undefined): Promise<void> {
  const plan = slot?.read()?.plan;
  if (!plan) return;
  const params = { path: { id: plan.id } };
  const asking = plan.ofFleet
    ? unwrap(api.GET("/fleet/plans/{id}", { params }))
    : unwrap(api.GET("/plans/{id}", { params }));
  const found = await asking.catch(() => undefined);
  if (found?.status === "applied" && slot?.read()?.plan?.id === plan.id) slot.forget();
}

/** An answer with its ETag. With `blank`, a 404 is a document that has yet to be written. */
export async function versionOf<Data, T>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
  read: (data: Data) => T,
  blank?: T,
): Promise<Version<T>> {
  try {
    return { value: read(await unwrap(call)), etag: (await call).response.headers.get("etag") };
  } catch (error) {
    if (blank === undefined || problemOf(error).status !== 404) throw error;
    return { value: blank, etag: null };
  }
}

/** For a document that is kept as typed. */
export const AS_TEXT = { toText: String, fromText: String };
export const READ_YAML = { headers: { accept: "application/yaml" }, parseAs: "text", cache: "no-store" } as const;
export const WRITE_YAML = { "content-type": "application/yaml" };

export const AS_YAML = {
  toText: (value: Json) => toYaml(value),
  fromText(text: string) {
    const { documents, issues } = readYaml(text);
    return issues.length === 0 ? (documents[0]?.value as JsonObject) : undefined;
  },
};
