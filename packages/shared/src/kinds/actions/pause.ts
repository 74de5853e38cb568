import { normaliseField } from "../../fields/index.ts";
import { type Asking, fieldChange } from "../../plan/index.ts";
import { describePlace } from "../../resolve/index.ts";
import { atLeast } from "../../values/index.ts";
import { consumerFields } from "../consumer/fields.ts";
import { type Acting, type ActionOf, type Planned, Refused, type Target } from "./acting.ts";

export function* planPause(
  acting: Acting,
  action: ActionOf<"pause" | "resume">,
  target: Target,
): Asking<Planned | string> {
  const { address, name, server, consumer, pair } = target;
  const { since } = consumerFields.pause_until;
  if (!atLeast(server.version, since))
    throw new Refused(
      "unsupported",
      `Pausing needs NATS ${since}, and ${describePlace(name.place)} runs ${server.version}. Stop the consumer's workers instead.`,
    );
  const naming = [pair?.desired?.definition, pair?.record?.definition].find(
    (definition) => definition && "pause_until" in definition.named && !definition.ignore.includes("pause_until"),
  );
  if (naming)
    throw new Refused(
      "conflict",
      `${naming.document} sets the pause_until of ${address}, so the next plan would undo this. Change it there.`,
    );

  const until = action.type === "pause" ? action.until : null;
  const isPausedHere = acting.input.actions?.list.some((other) => other.type === "pause" && other.address === address);
  if (!until && !consumer?.paused && !isPausedHere) return `${address} is not paused.`;
  yield* acting.requirePermission(target, { api: `CONSUMER.PAUSE.${name.stream}.${name.consumer}` });
  const before = consumer?.paused
    ? normaliseField(consumerFields.pause_until, consumer.config.pause_until ?? null)
    : null;
  return {
    fields: [fieldChange("pause_until", before, until)],
    hazards: [],
    writes: [{ ...name, op: "pause", until }],
  };
}
