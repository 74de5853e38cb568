import type { PropsWithChildren } from "react";
import { Dialog } from "./dialog.tsx";
import { ProblemAlert } from "./states.tsx";

/** Why a button made no plan, if it failed. */
export function NoPlan({ attempt, children }: PropsWithChildren<{ attempt: { error: unknown; reset(): void } }>) {
  if (!attempt.error) return null;
  return (
    <Dialog title="No plan was made" onClose={attempt.reset}>
      <ProblemAlert error={attempt.error} />
      {children}
    </Dialog>
  );
}
