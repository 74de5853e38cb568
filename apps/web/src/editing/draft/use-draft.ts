import { equal } from "@headgate/shared";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { problemOf } from "../../lib/api.ts";
import { type Store, type Version, versionOf } from "./store.ts";

const shelf = new Map<string, Version<unknown>>();

/** Puts edits aside for the next editor of that document, if it is then still at the version `etag`. */
export function shelve<T>({ key }: Store<T>, edits: Version<T>): void {
  shelf.set(key.join(" "), edits);
}

export type Draft<T> = ReturnType<typeof useDraft<T>>;

/** Edits to a stored document. Until there are any, it follows `stored`. */
export function useDraft<T>(store: Store<T>, stored: Version<T>, onSaved?: () => unknown) {
  const client = useQueryClient();
  const id = store.key.join(" ");
  const [{ base, value, seen }, setState] = useState(() => {
    const shelved = shelf.get(id) as Version<T> | undefined;
    return { base: stored, seen: stored, value: shelved?.etag === stored.etag ? shelved.value : stored.value };
  });
  useEffect(() => void shelf.delete(id), [id]);
  /** Someone else's version, which was saved after ours was loaded. */
  const [theirs, setTheirs] = useState<Version<T>>();

  const dirty = !equal(base.value, value);
  if (stored !== seen && !dirty) setState({ base: stored, seen: stored, value: stored.value });

  async function rebase(onto: Version<T>, edits?: T) {
    await client.cancelQueries({ queryKey: store.key, exact: true });
    client.setQueryData(store.key, onto);
    setState((state) => ({ seen: stored, base: onto, value: edits ?? state.value }));
    setTheirs(undefined);
  }

  const save = useMutation({
    async mutationFn() {
      try {
        const written = store.save(value, base.etag ? { "if-match": base.etag } : { "if-none-match": "*" });
        await rebase(await versionOf(written, () => value));
      } catch (error) {
        if (problemOf(error).status !== 412) throw error;
        setTheirs(await store.load());
        return false;
      }
      await onSaved?.();
      return true;
    },
  });

  /** For a plan that carries the edits: applying it would overwrite a newer version just as saving would. */
  const handOver = useMutation({
    async mutationFn(plan: () => Promise<unknown>) {
      const latest = await store.load();
      if (latest.etag !== base.etag) return setTheirs(latest);
      await plan();
      // Going back from the plan finds the edits again.
      shelve(store, { value, etag: base.etag });
    },
  });

  return {
    store,
    base,
    value,
    dirty,
    isNew: base.etag === null,
    save,
    handOver,
    theirs,
    rebase,
    dismissConflict: () => setTheirs(undefined),
    change(next: T) {
      setState((state) => ({ ...state, value: next }));
      if (!save.isPending) save.reset();
    },
  };
}
