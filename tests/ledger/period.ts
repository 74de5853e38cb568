// The time between two looks at the servers, with whatever Headgate said and did in it.
import { readerOf, slotOf } from "./names.ts";
import type { View } from "./observe.ts";

export interface Period {
  before: View;
  after: View;
  /** The changes of the plan that was applied, each with its `step` of the run. */
  // biome-ignore lint/suspicious/noExplicitAny: whatever the API sent
  changes: any[];
  protectedSlots: Set<string>;
  /** Nothing was published. */
  quiet: boolean;
  plannedAt: number;
  /** A look between the plan and its run, if a worker may have given up on a message. */
  planned?: View;
  /** The last time that a consumer was seen as it was before, by slot and reader. */
  lastSeen: Map<string, number>;
}

export type Report = (kind: string, detail: string) => void;

export const wasRestarted = ({ before, after }: Period) => before.restarts !== after.restarts;

const wasTried = ({ step }) => step && !["pending", "skipped", "queued", "stale"].includes(step.status);

/** The changes to a stream and to what belongs to it. */
export const changesIn = ({ changes }: Period, slot: string) =>
  changes.filter((change) => slotOf(change.address) === slot && wasTried(change));

export const isHolder = ({ address }) => !/^(consumer|source|kv-entry)\//.test(address);

export const changesOfReader = (period: Period, slot: string, reader: string) =>
  changesIn(period, slot).filter(({ address }) => address.startsWith("consumer/") && readerOf(address) === reader);

/** Whether the stream was deleted, or made anew with other contents. */
export const wasRenewed = (period: Period, slot: string) =>
  changesIn(period, slot).some(
    (change) =>
      isHolder(change) &&
      ["create", "delete", "replace", "restore"].includes(change.action) &&
      change.migration !== "planned",
  );

/** Whether the stream was in memory at some time, which a restart then takes with it. */
export const inMemory = (period: Period, slot: string) =>
  [period.before, period.after].some(({ streams }) => streams.get(slot)?.config.storage === "memory") ||
  changesIn(period, slot).some(({ fields }) =>
    fields.some(({ path, after }) => path === "storage" && after === "memory"),
  );

/** The acknowledged `data-loss` hazards that speak of one stream. */
export function lossesIn({ changes }: Period, slot: string) {
  return changes.filter(wasTried).flatMap((change) =>
    change.hazards
      .filter(({ code, stream }) => code === "data-loss" && slotOf(stream ?? change.address) === slot)
      // A hazard without `affects` is a finding of its own. Its count then says what it is about.
      .map((hazard) => {
        const affects =
          hazard.affects ?? (hazard.messages > 0 || isHolder(change) ? ["stored", "later"] : ["position"]);
        return { ...hazard, affects, change };
      }),
  );
}
