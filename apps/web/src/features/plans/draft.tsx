import type { Draft } from "@headgate/shared/contract";
import { stringifyJson } from "@headgate/shared/values";
import { Stack, Text } from "@mantine/core";
import { FoldedCode } from "../../components/code-block.tsx";
import { Panel, Section } from "../../components/page.tsx";

export function DraftSection({ draft }: { draft: Draft }) {
  return (
    <Section title="Draft" badges={<span className="muted">Saved when the plan is applied</span>}>
      <Panel>
        <Stack gap="xs" px={14} py={10}>
          {Object.entries(draft.manifests ?? {}).map(([name, content]) =>
            content === null ? (
              <Text key={name} fz={13}>
                Deletes manifest/{name}
              </Text>
            ) : (
              <FoldedCode key={name} title={`manifest/${name}`}>
                {typeof content === "string" ? content : stringifyJson(content, 2)}
              </FoldedCode>
            ),
          )}
          {draft.tenant && <FoldedCode title="A patch of the tenant">{stringifyJson(draft.tenant, 2)}</FoldedCode>}
        </Stack>
      </Panel>
    </Section>
  );
}
