import type { Webhook } from "@headgate/shared/contract";
import { listSome } from "@headgate/shared/values";
import { CircleCheck, CirclePause, CircleX } from "lucide-react";
import type { Look } from "../../components/badges.tsx";

export function describeEvents({ events }: Webhook, most: number): string {
  return events ? listSome(events, most) : "All events";
}

export function lookOfWebhook({ enabled, failure }: Webhook): Look {
  if (!enabled) return { label: "Disabled", tone: "neutral", icon: CirclePause };
  if (failure) return { label: "Failing", tone: "danger", icon: CircleX };
  return { label: "Enabled", tone: "success", icon: CircleCheck };
}
