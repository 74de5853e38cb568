// The settings and the blueprints are shared, so a rollout cannot save its draft of one until every tenant has it.
// Meanwhile the draft is a *revision*, and each tenant that has moved to it has a *pin*. The pins go when the revision
// is promoted to be the saved document, or when their tenants are moved back.
export * from "./fleet-draft.ts";
export * from "./in-use.ts";
export * from "./move.ts";
export * from "./move-back.ts";
export * from "./promote.ts";
export * from "./shared-documents.ts";
