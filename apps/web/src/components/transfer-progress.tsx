import type { Transfer } from "@headgate/shared/contract";
import { approximateSize } from "@headgate/shared/values";
import { Progress, Stack } from "@mantine/core";

const ACTIVITIES: Record<Transfer["activity"], string> = {
  saving: "Saving a snapshot",
  checking: "Checking the snapshot",
  restoring: "Restoring",
  "catching-up": "Catching up",
};

export function TransferProgress({ transfer: { activity, bytes, total } }: { transfer: Transfer }) {
  return (
    <Stack gap={3} w={280} maw="100%">
      <span>
        {ACTIVITIES[activity]}{" "}
        <span className="muted">
          {approximateSize(bytes)} of {approximateSize(Math.max(bytes, total))}
        </span>
      </span>
      <Progress
        size={4}
        aria-label={ACTIVITIES[activity]}
        color="var(--hg-info)"
        bg="var(--hg-border)"
        value={Math.min(100, (100 * bytes) / (total || 1))}
      />
    </Stack>
  );
}
