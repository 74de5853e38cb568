import type { ApplyRequest, Plan } from "@headgate/shared/contract";
import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useClipboard, useDisclosure } from "@mantine/hooks";
import { Check, Copy, Terminal } from "lucide-react";
import { CodeBlock } from "../../components/code-block.tsx";
import { API_ROOT } from "../../lib/api.ts";
import { curlCommand } from "./curl.ts";

/** `apply` is the request that the Apply button would send now, if the plan can be applied. */
export function CopyAsCurl({ plan, apply }: { plan: Plan; apply?: ApplyRequest }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<Terminal size={15} />} onClick={open}>
        Copy as curl
      </Button>
      <Modal opened={opened} onClose={close} title="Copy as curl" size="xl">
        {opened && (
          <Stack>
            <Command title="Make this plan again" url={`${API_ROOT}/plans/${plan.id}/again`} body={{}} />
            {apply && <Command title="Apply this plan" url={`${API_ROOT}/plans/${plan.id}/apply`} body={apply} />}
            <Text c="dimmed" size="xs">
              Set <code>HEADGATE_TOKEN</code> first.
              {apply?.acknowledge &&
                " The command acknowledges only the hazards that you have acknowledged on this page."}
            </Text>
          </Stack>
        )}
      </Modal>
    </>
  );
}

function Command({ title, url, body }: { title: string; url: string; body: object }) {
  const { copy, copied, error } = useClipboard();
  const command = curlCommand(url, body);
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text fw={500}>{title}</Text>
        <Button
          size="xs"
          variant="default"
          leftSection={copied ? <Check size={13} /> : <Copy size={13} />}
          onClick={() => copy(command)}
        >
          {copied ? "Copied" : "Copy"}
        </Button>
      </Group>
      <CodeBlock label={title}>{command}</CodeBlock>
      {error && (
        <Text c="red" size="xs" role="alert">
          The browser does not allow copying here. Select the command instead.
        </Text>
      )}
    </Stack>
  );
}
