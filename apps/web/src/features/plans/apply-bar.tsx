import type { ApplyRequest, Plan } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, NativeSelect } from "@mantine/core";
import { Play } from "lucide-react";
import { awaitsApproval } from "../../components/approval.tsx";
import { Dock } from "../../components/dock.tsx";
import { type Consent, ConsentStatus, SkipSnapshots } from "../../components/hazards.tsx";
import { api } from "../../lib/api.ts";
import { useApplyRefusal } from "../../lib/applying.ts";
import { planQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { useStart } from "../../lib/start.ts";

const TIMEOUTS = [
  { value: "0", label: "Skip deferred steps" },
  { value: "1m", label: "Wait up to 1 minute" },
  { value: "", label: "Wait up to 10 minutes" },
  { value: "30m", label: "Wait up to 30 minutes" },
  { value: "1h", label: "Wait up to 1 hour" },
];

interface ApplyBarProps {
  id: string;
  plan: Plan;
  consent: Consent;
  request: ApplyRequest;
  onTimeout(timeout: string | undefined): void;
}

/** Stays in view, and says what still stands between the reader and applying. */
export function ApplyBar({ id, plan, consent, request, onTimeout }: ApplyBarProps) {
  const apply = useStart("run", planQuery(id).queryKey, (body: ApplyRequest) =>
    api.POST("/plans/{id}/apply", { params: { path: { id }, query: { wait: 0 } }, body }),
  );
  const admin = useCan("admin", plan.tenant);
  const refusal = useApplyRefusal(plan);
  if (refusal) return <Dock status={refusal} />;

  const count = plan.changes.length;
  const unapproved = awaitsApproval(plan);
  return (
    <Dock status={<ConsentStatus consent={consent} unapproved={unapproved} />} error={apply.error}>
      {admin && <SkipSnapshots consent={consent} />}
      {plan.changes.some(({ deferred }) => deferred) && (
        <NativeSelect
          aria-label="How long deferred steps wait"
          data={TIMEOUTS}
          value={request.timeout ?? ""}
          onChange={({ currentTarget }) => onTimeout(currentTarget.value || undefined)}
        />
      )}
      <Button
        color={consent.risks.some(({ lost }) => lost) ? "red" : undefined}
        leftSection={<Play size={14} />}
        disabled={!consent.complete || unapproved}
        loading={apply.isPending}
        onClick={() => apply.mutate(request)}
      >
        {count > 0 ? `Apply ${formatCount(count, "change")}` : "Save the draft"}
      </Button>
    </Dock>
  );
}
