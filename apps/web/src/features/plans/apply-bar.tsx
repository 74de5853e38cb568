import type { ApplyRequest, Plan, Run } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Checkbox, NativeSelect } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { ProblemAlert } from "../../components/states.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { planQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { hazardsOf } from "../../lib/verdict.ts";
import styles from "./apply-bar.module.css";
import { awaitsApproval } from "./approval.tsx";
import type { Risk } from "./hazards.tsx";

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
  risks: Risk[];
  request: ApplyRequest;
  onOptions(options: Omit<ApplyRequest, "acknowledge">): void;
}

function useApply(id: string) {
  const client = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (body: ApplyRequest) =>
      unwrap(api.POST("/plans/{id}/apply", { params: { path: { id }, query: { wait: 0 } }, body })).catch((error) => {
        // A run that has failed already is still best read on its own page.
        const { code, run } = problemOf(error);
        if (code === "run-failed" && run) return run as Run;
        throw error;
      }),
    onSuccess: (run) => navigate({ to: "/runs/$id", params: { id: run.id } }),
    onSettled: () => void client.invalidateQueries(planQuery(id)),
  });
}

/** Stays in view, and says what still stands between the reader and applying. */
export function ApplyBar({ id, plan, risks, request, onOptions }: ApplyBarProps) {
  const apply = useApply(id);
  const operator = useCan("operator", plan.tenant);
  const admin = useCan("admin", plan.tenant);
  const given = request.acknowledge?.length ?? 0;
  const count = plan.changes.length;
  const ready = operator && given === risks.length && !awaitsApproval(plan);

  function readiness() {
    if (!operator) return "Applying takes the operator role. An operator can apply it from this page's address.";
    if (given < risks.length) {
      return (
        <a href="#hazards" className="quiet">
          {formatCount(given)} of {formatCount(risks.length, "hazard")} acknowledged
        </a>
      );
    }
    if (awaitsApproval(plan)) return "Waiting for approval.";
    return risks.length > 0 ? "Every hazard is acknowledged." : "Only what this page shows will be done.";
  }

  return (
    <div className={styles.dock}>
      <ProblemAlert error={apply.error} />
      <div className={styles.bar}>
        <span className={styles.readiness} aria-live="polite">
          {readiness()}
        </span>
        {admin && hazardsOf(plan.changes).some(({ recoverable }) => recoverable) && (
          <Checkbox
            label="Take snapshots first"
            checked={request.snapshot !== false}
            onChange={({ currentTarget }) => onOptions({ snapshot: currentTarget.checked ? undefined : false })}
          />
        )}
        {operator && plan.changes.some(({ deferred }) => deferred) && (
          <NativeSelect
            aria-label="How long deferred steps wait"
            data={TIMEOUTS}
            value={request.timeout ?? ""}
            onChange={({ currentTarget }) => onOptions({ timeout: currentTarget.value || undefined })}
          />
        )}
        {operator && (
          <Button
            color={risks.some(({ lost }) => lost) ? "red" : undefined}
            leftSection={<Play size={14} />}
            disabled={!ready}
            loading={apply.isPending}
            onClick={() => apply.mutate(request)}
          >
            {count > 0 ? `Apply ${formatCount(count, "change")}` : "Save the draft"}
          </Button>
        )}
      </div>
    </div>
  );
}
