import type { Webhook } from "@headgate/shared/contract";
import { listSome } from "@headgate/shared/values";
import { CircleCheck, CirclePause } from "lucide-react";
import { Tag } from "../../components/tag.tsx";

export function describeEvents({ events }: Webhook, most: number): string {
  return events ? listSome(events, most) : "All events";
}

export function EnabledBadge({ webhook: { enabled }, plain }: { webhook: Webhook; plain?: boolean }) {
  return (
    <Tag plain={plain} tone={enabled ? "success" : "neutral"} icon={enabled ? CircleCheck : CirclePause}>
      {enabled ? "Enabled" : "Disabled"}
    </Tag>
  );
}
