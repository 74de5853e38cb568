import { Button, Group, Text } from "@mantine/core";
import { diffComm, merge } from "node-diff3";
import { useMemo } from "react";
import { Panel } from "../../components/page.tsx";
import { Dialog } from "../dialog.tsx";
import styles from "./draft.module.css";
import type { Version } from "./store.ts";
import type { Draft } from "./use-draft.ts";

/** Someone else saved in between: both versions, and a choice. Nothing is written from here. */
export function Conflict<T>({ draft, theirs }: { draft: Draft<T>; theirs: Version<T> }) {
  const { store, base, value, rebase } = draft;
  const lines = (version: T) => store.toText(version).split("\n");
  const [original, other, mine] = [lines(base.value), lines(theirs.value), lines(value)];
  const merged = merge(mine, original, other);
  const combined = merged.conflict || !theirs.etag ? undefined : store.fromText?.(merged.result.join("\n"));
  const title = `Someone else ${theirs.etag ? "saved" : "deleted"} this while you were editing`;
  return (
    <Dialog onClose={draft.dismissConflict} title={title} size={1000}>
      <Text c="dimmed">
        {combined === undefined ? "" : "Your changes do not overlap, so they can be combined. "}
        Choose what to go on with. Nothing is written until you save again.
      </Text>
      <div className={styles.versions}>
        <Lines title="Their version" before={original} after={theirs.etag ? other : []} />
        <Lines title="Your version" before={original} after={mine} />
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

function showFirstChange(box: HTMLElement | null) {
  if (box) box.scrollTop = (box.querySelector<HTMLElement>("ins, del")?.offsetTop ?? 0) - 80;
}

function Lines({ title, before, after }: { title: string; before: string[]; after: string[] }) {
  const parts = useMemo(() => diffComm(before, after).map((part, id) => ({ ...part, id })), [before, after]);
  const marked = (sign: string, lines: string[]) => lines.map((line) => `${sign} ${line}`).join("\n");
  return (
    <Panel>
      <div className={styles.caption}>{title}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section aria-label={title} tabIndex={0} ref={showFirstChange} className={`mono ${styles.lines}`}>
        {parts.map(({ id, common = [], buffer1 = [], buffer2 = [] }) => (
          <div key={id}>
            {marked(" ", common)}
            {buffer1.length > 0 && <del data-tone="danger">{marked("−", buffer1)}</del>}
            {buffer2.length > 0 && <ins data-tone="success">{marked("+", buffer2)}</ins>}
          </div>
        ))}
      </section>
    </Panel>
  );
}
