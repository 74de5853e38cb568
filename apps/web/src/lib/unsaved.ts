// Edits that are not saved yet. They are kept for one tab, so that two tabs on one document do not mix theirs,
// and under the login that made them, so that whoever signs in next does not get them.
import type { Identity } from "@headgate/shared/contract";
import { parseJson, stringifyJson } from "@headgate/shared/values";

export interface Unsaved<T = unknown> {
  /** The version that the edits began from. */
  base: { value: T; etag: string | null };
  value: T;
  /** The plan that carries them, if one does. */
  plan?: { id: string; ofFleet: boolean };
  /** What went to a plan on the way to `value`. A save of one of these is the user's own, and no conflict. */
  reviewed?: T[];
}

const PREFIX = "headgate.unsaved ";
/** What the browser had no room for, which then lasts until a reload. */
const overflow = new Map<string, Unsaved>();
let login = "";

export function loginOf({ userId, tokenId }: Identity): string {
  return tokenId ?? userId ?? "admin";
}

export function keepUnsavedFor(identity: Identity): void {
  login = loginOf(identity);
}

/** `document` is `settings`, `blueprint/NAME`, or a tenant's `tenant` or `manifest/NAME`. */
export function unsavedIn<T>(document: string, slug = "") {
  return slotAt<T>(`${PREFIX}${login} ${slug} ${document}`);
}

export type UnsavedSlot<T> = ReturnType<typeof slotAt<T>>;

function slotAt<T>(key: string) {
  function read(): Unsaved<T> | undefined {
    const text = attempt(() => sessionStorage.getItem(key));
    return (
      (overflow.get(key) as Unsaved<T> | undefined) ?? (text ? attempt(() => parseJson<Unsaved<T>>(text)) : undefined)
    );
  }
  function forget(): void {
    overflow.delete(key);
    attempt(() => sessionStorage.removeItem(key));
  }
  function keep(unsaved: Unsaved<T>): void {
    forget();
    try {
      sessionStorage.setItem(key, stringifyJson(unsaved));
    } catch {
      overflow.set(key, unsaved);
    }
  }
  /** For the document's editor to go on with. False if that would take the place of edits that no plan has. */
  function offer(unsaved: Unsaved<T>): boolean {
    const waiting = read();
    if (waiting && !waiting.plan) return false;
    keep(unsaved);
    return true;
  }
  return { read, keep, forget, offer };
}

function keys(): string[] {
  return [...overflow.keys(), ...(attempt(() => Object.keys(sessionStorage)) ?? [])].filter((key) =>
    key.startsWith(PREFIX),
  );
}

/** Edits that a plan carries may have been applied since, and do not count. */
export function hasUnsaved(): boolean {
  return keys().some((key) => !slotAt(key).read()?.plan);
}

/** The edits that one plan carried are now those of the plan that was made again from it. */
export function passUnsavedOn(from: string, to: string): void {
  for (const slot of keys().map(slotAt)) {
    const unsaved = slot.read();
    if (unsaved?.plan?.id === from) slot.keep({ ...unsaved, plan: { ...unsaved.plan, id: to } });
  }
}

/** A browser may refuse storage altogether. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
