export * from "./actor.ts";
export * from "./admin-token.ts";
export * from "./audit.ts";
export * from "./authorize.ts";
export { spellingsOf } from "./emails.ts";
export { withdrawGrants } from "./grants.ts";
export * from "./routes.ts";
export { ANY_RUN_DUE, ANY_RUN_WATCHED } from "./unauthorized-work.ts";
export * from "./upkeep.ts";
