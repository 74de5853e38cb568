export { appliedEvent } from "./admit.ts";
export { waitQuery } from "./apply-routes.ts";
export { optionsOf, type RunOptions } from "./options.ts";
export { type Entry, Progress } from "./progress.ts";
export { runRoutes } from "./routes.ts";
export { applyPlan, newRun } from "./start.ts";
export { RUNS_CHANGED } from "./store.ts";
export { RunReader, RunSignals, runHeadOf } from "./view.ts";
export { RunWorker } from "./worker.ts";
