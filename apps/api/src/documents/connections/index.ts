export type { Profile } from "../../nats/profile.ts";
export { makeProfile } from "./profile.ts";
export { connectionParams, connectionRoutes, requestedProfile } from "./routes.ts";
export { findConnection, PROFILE_CHANGED, readConnectionRow, saveConnection } from "./service.ts";
export { loadProfilesOf } from "./stored.ts";
export { underOperator } from "./under-operator.ts";
