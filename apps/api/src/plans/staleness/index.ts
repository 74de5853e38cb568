// Whether a plan may still be applied. In the order in which it is asked:
// - draft-base.ts: when a draft is planned, has someone saved its documents since it began?
// - documents.ts: whenever a plan is read or applied, do its preconditions still hold in the database?
// - servers.ts: before a run's first write, do the servers still give the plan that was shown?
// - evidence.ts: the short way to that answer, for an account without streams.
// - deferred.ts: the same for steps that have had to wait.
export * from "./deferred.ts";
export * from "./documents.ts";
export * from "./draft-base.ts";
export { countLosses, recheck, stale } from "./servers.ts";
