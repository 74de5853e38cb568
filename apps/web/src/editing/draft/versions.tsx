import type { DraftVersion } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { GitBranch } from "lucide-react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { DialogButton } from "../../components/dialog.tsx";
import { ButtonLink, documentRoute, TextLink } from "../../components/links.tsx";
import { OpenPlanButton } from "../../components/plan-button.tsx";
import { Callout, ProblemAlert } from "../../components/states.tsx";
import { TenantLinks } from "../../components/tenant-links.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { BRIEFLY, useOpenFleetPlan } from "../../lib/open-plan.ts";
import { draftVersionsQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

const LOOK = { size: "xs", variant: "default" };

export function useDraftVersions(document: string) {
  return useQuery({ ...draftVersionsQuery, select: (all) => all.filter((each) => each.document === document) });
}

/** The drafts of a shared document that rollouts have left tenants on, each with the way on and the way back. */
export function DraftVersions({ document }: { document: string }) {
  const { data = [], error, refetch } = useDraftVersions(document);
  if (data.length === 0 && !error) return null;
  return (
    <Stack gap="xs" mb="md">
      <ProblemAlert error={error} onRetry={refetch} />
      {data.map((version) => (
        <Version key={version.revision} version={version} />
      ))}
    </Stack>
  );
}

function Version({ version }: { version: DraftVersion }) {
  const { document, revision, tenants, rolloutId, since } = version;
  const owner = useCan("admin");
  const name = `Draft ${shortId(revision)}`;
  const actions = (
    <>
      {document !== "settings" && (
        <ButtonLink {...LOOK} {...documentRoute(tenants[0] ?? "", document)}>
          View
        </ButtonLink>
      )}
      {owner && <Undo version={version} />}
      {owner && <Finish version={version} />}
    </>
  );
  return (
    <section aria-label={name}>
      <Callout
        icon={GitBranch}
        title={`${name} is followed by ${formatCount(tenants.length, "tenant")}`}
        actions={actions}
      >
        {rolloutId && since && (
          <>
            Planned <Time at={since} />, in{" "}
            <TextLink inherit underline="always" to="/rollouts/$id" params={{ id: rolloutId }}>
              rollout {shortId(rolloutId)}
            </TextLink>
            .{" "}
          </>
        )}
        It is saved once every tenant has applied it.
        <TenantLinks slugs={tenants} />
      </Callout>
    </section>
  );
}

function Finish({ version: { document, revision } }: { version: DraftVersion }) {
  const store = () => unwrap(api.POST("/fleet/versions/finish", { params: BRIEFLY, body: { document, revision } }));
  return (
    <OpenPlanButton size="xs" store={store}>
      Finish the rollout
    </OpenPlanButton>
  );
}

function Undo({ version: { document, revision, tenants } }: { version: DraftVersion }) {
  const client = useQueryClient();
  const plan = useOpenFleetPlan();

  async function undo() {
    const moved = await unwrap(api.POST("/fleet/versions/move-back", { body: { document, revision } }));
    const where = `tenant.slug in ${JSON.stringify(moved.tenants.length > 0 ? moved.tenants : tenants)}`;
    await plan.mutateAsync({ where, ref: `undo draft ${shortId(revision)} of ${document}` });
    await client.invalidateQueries(draftVersionsQuery);
  }
  const dialog = (close: () => void) => (
    <ConfirmAction
      title={`Move ${formatCount(tenants.length, "tenant")} back?`}
      confirm="Move back and plan"
      cancel="Keep the draft"
      act={undo}
      onClose={close}
    >
      They follow the saved version again, and you get the plan that undoes the draft. No server changes until that is
      applied.
    </ConfirmAction>
  );
  return (
    <DialogButton {...LOOK} dialog={dialog}>
      Undo
    </DialogButton>
  );
}
