import type { Draft, FleetDraft } from "@headgate/shared/contract";
import { isObject, listSome, stringifyJson } from "@headgate/shared/values";
import { Stack, Text } from "@mantine/core";
import { FoldedCode } from "./code-block.tsx";
import { Panel, Section } from "./page.tsx";

function titleOfPatch({ overrides, ...rest }: NonNullable<Draft["tenant"]>): string {
  if (!isObject(overrides) || Object.keys(rest).length > 0) return "A patch of the tenant";
  return `The tenant's override of ${listSome(Object.keys(overrides))}`;
}

/** The documents that a plan would save. `note` says when. */
export function DraftSection({ draft, note }: { draft: Draft & FleetDraft; note: string }) {
  const documents = [
    ...Object.entries(draft.manifests ?? {}).map(([name, content]) => ({ title: `manifest/${name}`, content })),
    ...Object.entries(draft.blueprints ?? {}).map(([name, content]) => ({ title: `blueprint/${name}`, content })),
    ...Object.entries(draft.policies ?? {}).map(([name, content]) => ({ title: `policy/${name}`, content })),
    ...(draft.tenant ? [{ title: titleOfPatch(draft.tenant), content: draft.tenant }] : []),
    ...(draft.settings ? [{ title: "A patch of the settings", content: draft.settings }] : []),
  ];
  return (
    <Section title="Draft" badges={<span className="muted">{note}</span>}>
      <Panel>
        <Stack gap="xs" px={14} py={10}>
          {documents.map(({ title, content }) =>
            content === null ? (
              <Text key={title} fz={13}>
                Deletes {title}
              </Text>
            ) : (
              <FoldedCode key={title} title={title}>
                {typeof content === "string" ? content : stringifyJson(content, 2)}
              </FoldedCode>
            ),
          )}
        </Stack>
      </Panel>
    </Section>
  );
}
