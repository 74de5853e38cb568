import type { ActionRequest, StuckMessage } from "@headgate/shared/contract";
import type { BodyFormat } from "@headgate/shared/values";
import { Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog, DialogButtons } from "../../components/dialog.tsx";
import { OpenPlanButton } from "../../components/plan-button.tsx";
import { Hint, Loaded } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import type { ActionDialogProps } from "./action-dialogs.tsx";
import { FormatChoice, MessageCard } from "./message-card.tsx";
import { useResourcePath } from "./path.ts";
import { planAction } from "./plan-action.ts";

const STATES: Record<StuckMessage["state"], string> = {
  none: "It has finished every message that it has been given.",
  delivered: "This is the oldest message that it has not acknowledged. A worker may still be on it.",
  redelivered: "It has not acknowledged this message, and is being given messages again.",
  "given-up": "It has used up a message's deliveries.",
};

export function StuckDialog({ slug, resource, onClose }: ActionDialogProps) {
  const path = useResourcePath();
  const [format, setFormat] = useState<BodyFormat>("text");
  // Each look is in the audit log, so none is taken unasked.
  const stuck = useQuery({
    queryKey: ["stuck-message", path],
    queryFn: () => unwrap(api.GET("/tenants/{slug}/resources/{kind}/{name}/stuck-message", { params: { path } })),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const { address, liveConfig } = resource;
  const skipping = (seq: string): ActionRequest =>
    liveConfig?.ack_policy === "explicit"
      ? { type: "skip-message", address, seq }
      : { type: "reset", address, to: String(BigInt(seq) + 1n) };
  return (
    <Dialog title={`What ${address} is stuck on`} size={760} onClose={onClose}>
      <Loaded query={stuck}>
        {({ state, message, stream }) => (
          <>
            <Group justify="space-between">
              <Text flex={1} miw={240}>
                {STATES[state]} {!message && state !== "none" && "NATS no longer tells which."}
              </Text>
              {message && <FormatChoice value={format} onChange={setFormat} />}
            </Group>
            {message && <MessageCard message={message} format={format} />}
            {message && (
              <Hint>Skipping is for this consumer alone, and deleting for all. Either makes a plan to review.</Hint>
            )}
            <DialogButtons cancel="Close" onClick={onClose}>
              {message && (
                <>
                  <OpenPlanButton
                    variant="default"
                    c="red"
                    store={() =>
                      planAction(slug, resource, { type: "delete-message", address: stream, seq: message.sequence })
                    }
                  >
                    Delete it…
                  </OpenPlanButton>
                  <OpenPlanButton store={() => planAction(slug, resource, skipping(message.sequence))}>
                    Skip it…
                  </OpenPlanButton>
                </>
              )}
            </DialogButtons>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
