import type { ResourceDetail } from "@headgate/shared/contract";
import { SCHEMAS } from "@headgate/shared/kinds";
import { Button } from "@mantine/core";
import { useSearch } from "@tanstack/react-router";
import { Eraser, Pause, Play, Rewind, ScanSearch } from "lucide-react";
import { useSetSearch } from "../../lib/search.ts";
import { useCan } from "../../lib/session.ts";
import { PauseDialog, PurgeDialog, ResetDialog, ResumeDialog } from "./action-dialogs.tsx";
import { StuckDialog } from "./stuck-dialog.tsx";

const ACTIONS = {
  purge: { label: "Purge…", icon: Eraser, Dialog: PurgeDialog },
  stuck: { label: "Find the stuck message…", icon: ScanSearch, Dialog: StuckDialog },
  reset: { label: "Reset…", icon: Rewind, Dialog: ResetDialog },
  pause: { label: "Pause…", icon: Pause, Dialog: PauseDialog },
  resume: { label: "Resume…", icon: Play, Dialog: ResumeDialog },
};
type Name = keyof typeof ACTIONS;

/** When a consumer's pause ends, if it is paused now. */
export function pausedUntil({ liveConfig }: ResourceDetail): string | undefined {
  const until = String(liveConfig?.pause_until);
  return Date.parse(until) > Date.now() ? until : undefined;
}

/** What someone on call can do to a resource. The search parameter `do` opens one, so that a finding can link to it. */
export function ResourceActions({ slug, resource }: { slug: string; resource: ResourceDetail }) {
  const { do: asked, subject } = useSearch({ from: "/_app/tenants/$slug/resources/$kind/$name" });
  const setSearch = useSetSearch();
  const [planner, operator] = [useCan("planner", slug), useCan("operator", slug)];
  if (!planner || !resource.live) return null;
  const ofConsumer: Name[] = [
    ...(operator ? ["stuck" as const] : []),
    "reset",
    pausedUntil(resource) ? "resume" : "pause",
  ];
  const names: Name[] =
    resource.kind === "consumer" ? ofConsumer : SCHEMAS[resource.kind].holdsMessages ? ["purge"] : [];
  return names.map((name) => {
    const { label, icon: Icon, Dialog } = ACTIONS[name];
    return (
      <span key={name}>
        <Button variant="default" leftSection={<Icon size={15} />} onClick={() => setSearch({ do: name })}>
          {label}
        </Button>
        {asked === name && (
          <Dialog slug={slug} resource={resource} subject={subject} onClose={() => setSearch({ do: undefined })} />
        )}
      </span>
    );
  });
}
