import type { DocumentChange, FleetPlan } from "@headgate/shared/contract";
import { listSome, stringifyJson } from "@headgate/shared/values";
import { Group, Stack } from "@mantine/core";
import { Minus, Pencil, Plus } from "lucide-react";
import type { Look } from "../../components/badges.tsx";
import { LongList } from "../../components/long-list.tsx";
import { Panel, Section } from "../../components/page.tsx";
import { Hint } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";

const LOOKS: Record<DocumentChange["action"], Look> = {
  create: { label: "Create", tone: "success", icon: Plus },
  update: { label: "Update", tone: "warning", icon: Pencil },
  delete: { label: "Delete", tone: "danger", icon: Minus },
};

/** What a folder's plan does to the stored documents. */
export function DocumentsSection({ plan: { documents = [], orphans = [] } }: { plan: FleetPlan }) {
  const left = orphans.map(({ path }) => path);
  return (
    <Section title="Documents" badges={<span className="muted">What the folder changes in Headgate</span>}>
      {documents.length === 0 ? (
        <Hint>Every file is as its stored document.</Hint>
      ) : (
        <Panel>
          <LongList items={documents} keyOf={({ path }) => path} estimate={44}>
            {(change) => <Document {...change} />}
          </LongList>
        </Panel>
      )}
      {left.length > 0 && <Hint>These have no file, and are left as they are: {listSome(left, 20)}.</Hint>}
    </Section>
  );
}

function Document({ path, action, fields, deferred }: DocumentChange) {
  return (
    <Stack gap={2} px={14} py={8} style={{ overflowWrap: "anywhere" }}>
      <Group gap={8}>
        <Tag {...LOOKS[action]} />
        <span className="mono">{path}</span>
        {deferred && <span className="muted">Not dialled for this plan</span>}
        {action === "update" && fields.length === 0 && <span className="muted">Only its text</span>}
      </Group>
      {fields.map(({ path: key, before, after }) => (
        <div key={key} className="mono muted">
          {key}: {stringifyJson(before)} → {stringifyJson(after)}
        </div>
      ))}
    </Stack>
  );
}
