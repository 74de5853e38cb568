import { Progress } from "@mantine/core";

/** How many of a run's steps, or of a rollout's runs, have ended which way. */
export function OutcomeBar({ label, statuses }: { label: string; statuses: unknown[] }) {
  const share = (wanted: string) => (100 * statuses.filter((status) => status === wanted).length) / statuses.length;
  return (
    <Progress.Root size={6} bg="var(--hg-border)" transitionDuration={200}>
      <Progress.Section aria-label={label} color="var(--hg-success)" value={share("succeeded")} />
      <Progress.Section withAria={false} color="var(--hg-warning)" value={share("skipped")} />
      <Progress.Section withAria={false} color="var(--hg-danger)" value={share("failed")} />
    </Progress.Root>
  );
}
