import type { FleetPlan, RolloutRequest } from "@headgate/shared/contract";
import { formatCount, listSome } from "@headgate/shared/values";
import { Button, Group, TextInput } from "@mantine/core";
import { Play } from "lucide-react";
import { useState } from "react";
import { awaitsApproval } from "../../components/approval.tsx";
import { Dock } from "../../components/dock.tsx";
import { type Consent, ConsentStatus, SkipSnapshots } from "../../components/hazards.tsx";
import { api } from "../../lib/api.ts";
import { fleetPlanQuery } from "../../lib/open-plan.ts";
import { useCan } from "../../lib/session.ts";
import { useStart } from "../../lib/start.ts";
import { countTenants, goesAhead } from "./verdict.ts";
import { readWaves, waveSizes } from "./waves.ts";

export function RolloutBar({ plan, consent }: { plan: FleetPlan; consent: Consent }) {
  const rollOut = useStart("rollout", fleetPlanQuery(plan.id).queryKey, (body: RolloutRequest) =>
    api.POST("/fleet/plans/{id}/apply", { params: { path: { id: plan.id }, query: { wait: 0 } }, body }),
  );
  const owner = useCan("admin");
  const [text, setText] = useState("5, 50, 100");
  if (!owner)
    return <Dock status="A rollout takes an admin for all tenants, who can start it from this page's address." />;

  const count = countTenants(plan.groups.filter(goesAhead));
  const read = readWaves(text);
  const waves = "waves" in read ? read.waves : undefined;
  const sizes = waves ? waveSizes(count, waves).map((size) => formatCount(size)) : [];
  const unapproved = awaitsApproval(plan);
  const status = (
    <>
      <ConsentStatus consent={consent} unapproved={unapproved} />
      {count > 1 && (
        <div id="waves" style={{ color: waves ? undefined : "var(--hg-danger)" }}>
          {"error" in read
            ? read.error
            : sizes.length > 1
              ? `Waves of ${listSome(sizes, 6)}. A failure halts the later ones.`
              : "All in one wave."}
        </div>
      )}
    </>
  );
  return (
    <Dock status={status} error={rollOut.error}>
      <SkipSnapshots consent={consent} />
      {count > 1 && (
        <Group component="label" gap={8} wrap="nowrap">
          Waves
          <TextInput
            w={130}
            rightSection="%"
            aria-label="Waves, as cumulative percentages"
            attributes={{ input: { "aria-errormessage": "waves" } }}
            autoComplete="off"
            error={!waves}
            value={text}
            onChange={({ currentTarget }) => setText(currentTarget.value)}
          />
        </Group>
      )}
      <Button
        color={consent.risks.some(({ lost }) => lost) ? "red" : undefined}
        leftSection={<Play size={14} />}
        disabled={!consent.complete || unapproved || !waves}
        loading={rollOut.isPending}
        onClick={() => rollOut.mutate({ ...consent.request, waves })}
      >
        {count > 0 ? `Roll out to ${formatCount(count, "tenant")}` : "Roll out the draft"}
      </Button>
    </Dock>
  );
}
