import { equal, type FleetPlan, type Plan } from "@headgate/shared";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { problemOf } from "../../lib/api.ts";
import type { Unsaved } from "../../lib/unsaved.ts";
import { type Store, type Version, versionOf } from "./store.ts";

/** Puts the text of a new document aside for its editor. */
export function shelve({ unsaved }: Store<string>, value: string): void {
  unsaved?.().keep({ base: { value: "", etag: null }, value });
}

/** Edits that were left keep the version that they began from, unless an earlier stage of them has been applied. */
function resumed<T>(left: Unsaved<T> | undefined, stored: Version<T>) {
  if (!left || equal(left.value, stored.value)) return { base: stored, seen: stored, value: stored.value };
  const isOwn = left.reviewed?.some((value) => equal(value, stored.value));
  const base = isOwn || left.base.etag === stored.etag ? stored : left.base;
  return { base, seen: base, value: left.value };
}

export type Draft<T> = ReturnType<typeof useDraft<T>>;

/** Edits to a stored document. Until there are any, it follows `stored`. */
export function useDraft<T>(store: Store<T>, stored: Version<T>, onSaved?: () => unknown) {
  const client = useQueryClient();
  const [slot] = useState(() => store.unsaved?.());
  const [{ base, value, seen }, setState] = useState(() => resumed(slot?.read(), stored));
  /** The version that was saved after ours was loaded. */
  const [theirs, setTheirs] = useState(base.etag === stored.etag ? undefined : stored);

  const dirty = !equal(base.value, value);
  if (stored !== seen && !dirty) setState({ base: stored, seen: stored, value: stored.value });

  useEffect(() => {
    const kept = slot?.read();
    if (!dirty) slot?.forget();
    else if (kept?.base.etag !== base.etag || !equal(kept.value, value))
      slot?.keep({ base, value, reviewed: kept?.reviewed });
  }, [slot, dirty, base, value]);

  async function rebase(onto: Version<T>, edits?: T) {
    await client.cancelQueries({ queryKey: store.key, exact: true });
    client.setQueryData(store.key, onto);
    setState((state) => ({ seen: stored, base: onto, value: edits ?? state.value }));
    setTheirs(undefined);
  }

  const agreed = useRef(false);
  const save = useMutation({
    async mutationFn() {
      const moveBack = agreed.current;
      agreed.current = false;
      try {
        const written = store.save(value, base.etag ? { "if-match": base.etag } : { "if-none-match": "*" }, moveBack);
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
    async mutationFn(review: () => Promise<Plan | FleetPlan>) {
      try {
        const made = await review();
        // Going back from the plan finds the edits again, until it is applied.
        const reviewed = [...(slot?.read()?.reviewed ?? []), value];
        if (dirty) slot?.keep({ base, value, reviewed, plan: { id: String(made.id), ofFleet: "groups" in made } });
      } catch (error) {
        if (problemOf(error).code !== "draft-conflict") throw error;
        setTheirs(await store.load());
      }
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
    /** The tenants that the last save would have taken off a rollout's draft. */
    movesBack: problemOf(save.error).tenants as string[] | undefined,
    saveMovingBack() {
      agreed.current = true;
      save.mutate();
    },
    outlivesPage: slot !== undefined,
    forget: () => slot?.forget(),
    theirs,
    rebase,
    dismissConflict: () => setTheirs(undefined),
    change(next: T) {
      setState((state) => ({ ...state, value: next }));
      if (!save.isPending) save.reset();
    },
  };
}
