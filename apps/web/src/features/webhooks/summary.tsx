import type { Webhook } from "@headgate/shared/contract";
import { listSome } from "@headgate/shared/values";
import { CircleCheck, CirclePause, CircleX } from "lucide-react";
import { Tag } from "../../components/tag.tsx";

export function describeEvents({ events }: Webhook, most: number): string {
  return events ? listSome(events, most) : "All events";
}

export function EnabledBadge({ webhook: { enabled, failure }, plain }: { webhook: Webhook; plain?: boolean }) {
  if (enabled && failure) {
    return (
      <Tag plain={plain} tone="danger" icon={CircleX}>
        Failing
      </Tag>
    );
  }
  return (
    <Tag plain={plain} tone={enabled ? "success" : "neutral"} icon={enabled ? CircleCheck : CirclePause}>
      {enabled ? "Enabled" : "Disabled"}
    </Tag>
  );
}
