import type { Change, FleetPlan, Hazard, Plan } from "@headgate/shared/contract";
import { unacknowledged } from "@headgate/shared/contract";
import { formatCount, listSome } from "@headgate/shared/values";
import { Failure } from "../failure.ts";
import { globals } from "../globals.ts";
import { canAsk, confirm } from "../output/confirm.ts";
import { type View, write } from "../output/print.ts";
import { shellWord } from "../output/text.ts";
import type { ShownChange } from "../views/changes.ts";
import { ackFlags, hazardsOf } from "./review.ts";

export interface ApplyFlags {
  ack?: string[];
  yes?: boolean;
  timeout?: string;
  snapshot?: boolean;
}

/** A plan or a fleet plan that is about to be applied. */
export interface Proposal {
  changes: Pick<ShownChange, "address" | "hazards">[];
  /** Whether the user named it by its id, and so can have read it. Only then does a bare code count. */
  stored: boolean;
  question: string;
  /** What must be typed to accept hazards. */
  word: string;
  /** Applies it later, such as `headgate apply ID`. */
  command: string;
  /** Such as `headgate approve ID`. */
  approveCommand: string;
  plan: Plan | FleetPlan;
}

export const snapshotFlag = ({ snapshot }: ApplyFlags) => (snapshot === false ? " --no-snapshot" : "");

/** For a command that applies the plan later, which must do so in the same way. */
export const runFlags = (flags: ApplyFlags) =>
  (flags.timeout === undefined ? "" : ` --timeout ${shellWord(flags.timeout)}`) + snapshotFlag(flags);

/** Changes as these flags would apply them. A migration keeps its snapshot. */
export function asFlagged<T extends Pick<Change, "hazards" | "migration">>(changes: T[], flags: ApplyFlags): T[] {
  const unsaved = (hazard: Hazard) =>
    hazard.snapshotBytes === undefined
      ? hazard
      : { ...hazard, recoverable: false, unrecoverableReason: "With --no-snapshot, no copy is kept." };
  return changes.map((change) =>
    flags.snapshot === false && change.migration !== "planned"
      ? { ...change, hazards: change.hazards.map(unsaved) }
      : change,
  );
}

/** Shows the diff. With `--json` stdout is for the result, and the diff goes only to someone who will be asked. */
export function present<T>(plan: T, view: View<T>, { yes }: ApplyFlags): void {
  if (globals.json && (yes || !canAsk())) return;
  write(globals.json ? process.stderr : process.stdout, plan, (safe, style) => [view(safe, style), ""].flat());
}

/** Asks unless `--yes` is given, and gives the body of the apply. Throws if it may not go ahead. */
export async function consent(proposal: Proposal, flags: ApplyFlags) {
  const { changes, stored, command, plan } = proposal;
  const members = { plan };
  const { ack = [], yes, timeout, snapshot } = flags;
  const given = stored ? ack : ack.filter((text) => text.includes(":"));
  const open = unacknowledged(changes, given, { bareCodes: stored });
  const later = command + ackFlags(hazardsOf(changes));

  if (plan.approval.required && !plan.approval.by) {
    const approve = proposal.approveCommand + snapshotFlag(flags);
    const detail = "A second person must approve this plan. They run the first command, and then you run the second.";
    throw new Failure("approval-required", detail, { next: [approve, later], members });
  }
  if (open.length > 0 && (yes || !canAsk())) {
    const bare = given.length < ack.length ? " A bare code counts only with a stored plan's id." : "";
    const detail = `Nothing was changed: ${listSome(open, 10)} must be acknowledged with --ack.${bare} To apply this plan:`;
    throw new Failure("hazards-unacknowledged", detail, { next: [`${later} --yes`], members });
  }
  if (!yes) {
    const unsaved = snapshot === false ? " No snapshot is taken." : "";
    const accept = open.length > 0 ? ` This accepts ${formatCount(open.length, "hazard")}.` : "";
    await confirm(proposal.question + accept + unsaved, open.length > 0 ? proposal.word : undefined);
  }
  return { acknowledge: [...given, ...open], timeout, snapshot };
}
