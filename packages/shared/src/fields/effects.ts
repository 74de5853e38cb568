/** The rules in `kinds/stream/hazards/rules.ts` that count what a change to a field does. */
export type Rule =
  /** Only a replace changes the field, and that counts as a deletion. */
  | "recreation"
  | "age"
  | "limit"
  | "history"
  | "first-seq"
  | "interest"
  /** The server begins to obey a header that stored or copied messages may carry. */
  | "headers"
  /** The server deletes a consumer by itself. */
  | "idleness"
  /** A copy takes messages from its origin, or stops holding them there. */
  | "origins"
  /** Which messages come in, and under which subjects. */
  | "intake"
  /** With replicas, an interest stream drops what its consumers have given up on. */
  | "replicas"
  | "filter"
  | "deliveries"
  /** An account's limits decide whether it has JetStream at all. `kinds/account/hazards.ts` counts that. */
  | "jetstream";

/**
 * What a change to a field does: nothing, or what that rule counts. There is no default, so harmless has to be
 * declared. Where the change forces a replace, the deletion is counted as well.
 */
export interface Effects {
  /** To the messages that are stored. */
  stored: Rule | "nothing";
  /** To the messages that NATS acknowledges afterwards. */
  later: Rule | "nothing";
  /** To where consumers stand. */
  positions: Rule | "nothing";
}

export const HARMLESS: Effects = { stored: "nothing", later: "nothing", positions: "nothing" };

export const onMessages = (rule: Rule): Effects => ({ stored: rule, later: rule, positions: "nothing" });
export const onLaterMessages = (rule: Rule): Effects => ({ stored: "nothing", later: rule, positions: "nothing" });
export const onEverything = (rule: Rule): Effects => ({ stored: rule, later: rule, positions: rule });
export const RECREATES = onEverything("recreation");
