import type { Rollout } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { DialogButton } from "../../components/dialog.tsx";
import { Callout } from "../../components/states.tsx";
import { TenantLinks } from "../../components/tenant-links.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";

export function Cancel({ rollout: { id, status, endedAt } }: { rollout: Rollout }) {
  if (status === "succeeded" || status === "cancelled") return null;
  const words = endedAt
    ? { label: "Give up", title: "Give this rollout up?", confirm: "Give it up", cancel: "Keep it" }
    : { label: "Cancel rollout", title: "Cancel this rollout?", confirm: "Stop it", cancel: "Let it go on" };
  return (
    <Action id={id} verb="cancel" {...words}>
      {endedAt
        ? "It is marked as cancelled, so that nobody takes it for unfinished work."
        : "Runs under way stop after their current step, and no further one starts."}{" "}
      What is done stays done.
    </Action>
  );
}

/** The tenants that a rollout has left on a draft. */
export function Ahead({ rollout: { id, ahead } }: { rollout: Rollout }) {
  if (ahead.length === 0) return null;
  const tenants = formatCount(ahead.length, "tenant");
  const moveBack = (
    <Action
      id={id}
      verb="move-back"
      label="Move back"
      title={`Move ${tenants} back?`}
      confirm="Move back"
      cancel="Keep the draft"
    >
      They follow the saved documents again. No server changes until you plan and apply, which undoes the draft.
    </Action>
  );
  return (
    <Callout title={`The draft is in use by ${tenants}, and is not saved`} actions={moveBack}>
      It is saved once every tenant has applied it.
      <TenantLinks slugs={ahead} />
    </Callout>
  );
}

interface ActionProps {
  id: string;
  verb: "cancel" | "move-back";
  label: string;
  title: string;
  confirm: string;
  cancel: string;
  children: ReactNode;
}

function Action({ id, verb, label, ...dialog }: ActionProps) {
  const client = useQueryClient();

  if (!useCan("admin")) return null;
  async function act() {
    await unwrap(api.POST(`/rollouts/{id}/${verb}`, { params: { path: { id } } }));
    await client.invalidateQueries({ queryKey: ["fleet"] });
  }
  return (
    <DialogButton variant="default" dialog={(close) => <ConfirmAction {...dialog} act={act} onClose={close} />}>
      {label}
    </DialogButton>
  );
}
