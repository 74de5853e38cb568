import { Button, Group, Text } from "@mantine/core";
import { merge } from "node-diff3";
import { Dialog } from "../../components/dialog.tsx";
import { LineDiff } from "../../components/line-diff.tsx";
import styles from "./draft.module.css";
import type { Version } from "./store.ts";
import type { Draft } from "./use-draft.ts";

/** A save came in between, perhaps the user's own from another tab: both versions, and a choice. Nothing is written from here. */
export function Conflict<T>({ draft, theirs }: { draft: Draft<T>; theirs: Version<T> }) {
  const { store, base, value, rebase } = draft;
  const [original, other, mine] = [store.toText(base.value), store.toText(theirs.value), store.toText(value)];
  const merged = merge(mine.split("\n"), original.split("\n"), other.split("\n"));
  const combined = merged.conflict || !theirs.etag ? undefined : store.fromText?.(merged.result.join("\n"));
  const title = `This was ${theirs.etag ? "saved" : "deleted"} while you were editing`;
  return (
    <Dialog onClose={draft.dismissConflict} title={title} size={1000}>
      <Text c="dimmed">
        {combined === undefined ? "" : "Your changes do not overlap, so they can be combined. "}
        Choose what to go on with. Nothing is written until you save again.
      </Text>
      <div className={styles.versions}>
        <LineDiff title="Their version" before={original} after={theirs.etag ? other : ""} />
        <LineDiff title="Your version" before={original} after={mine} />
      </div>
      <Group justify="flex-end" gap={8}>
        <Button variant="default" onClick={() => rebase(theirs, theirs.value)}>
          Take theirs
        </Button>
        <Button variant={combined === undefined ? "filled" : "default"} onClick={() => rebase(theirs)}>
          Keep mine
        </Button>
        {combined !== undefined && <Button onClick={() => rebase(theirs, combined)}>Combine both</Button>}
      </Group>
    </Dialog>
  );
}
