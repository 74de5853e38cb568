import type { ApplyRequest, Plan } from "@headgate/shared/contract";
import { Group, Stack, Text } from "@mantine/core";
import { Terminal } from "lucide-react";
import { CodeBlock } from "../../components/code-block.tsx";
import { CopyButton } from "../../components/copy-button.tsx";
import { Dialog, DialogButton } from "../../components/dialog.tsx";
import { Hint } from "../../components/states.tsx";
import { API_ROOT } from "../../lib/api.ts";
import { curlCommand } from "./curl.ts";

/** `apply` is the request that the Apply button would send now, if the plan can be applied. */
export function CopyAsCurl({ plan, apply }: { plan: Plan; apply?: ApplyRequest }) {
  const dialog = (close: () => void) => (
    <Dialog title="Copy as curl" size="xl" onClose={close}>
      <Command title="Make this plan again" url={`${API_ROOT}/plans/${plan.id}/again`} body={{}} />
      {apply && <Command title="Apply this plan" url={`${API_ROOT}/plans/${plan.id}/apply`} body={apply} />}
      <Hint>
        Set <code>HEADGATE_TOKEN</code> first.
        {apply?.acknowledge && " The command acknowledges only the hazards that you have acknowledged on this page."}
      </Hint>
    </Dialog>
  );
  return (
    <DialogButton variant="default" leftSection={<Terminal size={15} />} dialog={dialog}>
      Copy as curl
    </DialogButton>
  );
}

function Command({ title, url, body }: { title: string; url: string; body: object }) {
  const command = curlCommand(url, body);
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text fw={500}>{title}</Text>
        <CopyButton size="xs" variant="default" text={command} />
      </Group>
      <CodeBlock label={title}>{command}</CodeBlock>
    </Stack>
  );
}
