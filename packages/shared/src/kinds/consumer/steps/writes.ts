import type { Item } from "../../../plan/index.ts";

/** The filters that held an interest stream's messages, and those that will. */
export interface Narrowing {
  before: string[];
  kept: string[];
}

/** How a consumer leaves an interest stream, which drops whatever no consumer needs. */
export interface Handover {
  /** A stand-in holds its messages until it has been made again. */
  standIn: boolean;
  /** Its subjects would be unread for a moment, so the stream takes no publishes meanwhile. */
  closes: boolean;
  /** What it has yet to acknowledge goes with it. */
  dropsBacklog: boolean;
}

/** What the hazards have decided that the steps need. */
export class ConsumerNotes {
  readonly handovers = new Map<Item, Handover>();
  readonly narrowings = new Map<Item, Narrowing>();
}

declare module "../../../plan/order/step.ts" {
  interface Operations {
    pause: { until: string | null };
  }

  interface Step {
    /** A consumer of an interest stream, whose unacknowledged messages go with it. */
    dropsBacklog?: true;
    narrowing?: Narrowing;
  }
}
