import { type DocumentRef, revisionsOf } from "@headgate/client";
import { Button, Group, Stack } from "@mantine/core";
import { History } from "lucide-react";
import { Dialog, DialogButton } from "../../components/dialog.tsx";
import { LineDiff } from "../../components/line-diff.tsx";
import { ShowOlder } from "../../components/row-table.tsx";
import { Hint, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api } from "../../lib/api.ts";
import { usePaged } from "../../lib/use-paged.ts";
import type { Draft } from "./use-draft.ts";

const A_PAGE = 10;

/** Each save of the document as a diff. Any of them can become the editor's draft. */
export function HistoryButton<T>({ draft, readOnly }: { draft: Draft<T>; readOnly: boolean }) {
  const { history, fromText } = draft.store;
  if (!history) return null;
  const dialog = (close: () => void) => {
    function draftAgain(text: string) {
      draft.change((history?.read ?? fromText)?.(text) ?? draft.value);
      close();
    }
    // Drafting a version would replace the edits.
    const obstacle = draft.dirty ? "To draft one of these again, first save or discard your changes." : undefined;
    return (
      <HistoryDialog
        of={history}
        note={obstacle}
        onDraft={obstacle || readOnly ? undefined : draftAgain}
        onClose={close}
      />
    );
  };
  return (
    <DialogButton variant="subtle" leftSection={<History size={14} />} dialog={dialog}>
      History
    </DialogButton>
  );
}

interface HistoryProps {
  of: DocumentRef;
  note?: string;
  onDraft?(text: string): void;
  onClose(): void;
}

function HistoryDialog({ of, note, onDraft, onClose }: HistoryProps) {
  const query = usePaged(["revisions", of.slug, of.document], (cursor) =>
    revisionsOf(api, of, { cursor, limit: A_PAGE }),
  );
  return (
    <Dialog title={`History of ${of.document === "tenant" ? of.slug : of.document}`} size={820} onClose={onClose}>
      {note && <Hint>{note}</Hint>}
      <Loaded query={query}>
        {(revisions) => (
          <>
            {revisions.length === 0 && <Hint>It has never been saved.</Hint>}
            {revisions.map(({ id, action, at, author, ref, text, previous }, index) => (
              <Stack key={id} gap={6}>
                <Group justify="space-between" wrap="nowrap">
                  <span style={{ overflowWrap: "anywhere" }}>
                    <strong>{author}</strong> {action}d it <Time at={at} /> {ref && <code>{ref}</code>}
                  </span>
                  {onDraft && text && index > 0 && (
                    <Button
                      size="xs"
                      variant="default"
                      flex="none"
                      aria-label={`Draft revision ${id} again`}
                      onClick={() => onDraft(text)}
                    >
                      Draft again
                    </Button>
                  )}
                </Group>
                <LineDiff title={`Revision ${id}`} before={previous.trimEnd()} after={text.trimEnd()} />
              </Stack>
            ))}
            <ShowOlder query={query} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
