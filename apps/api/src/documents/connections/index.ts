export type { Profile } from "../../nats/profile.ts";
export type { ProfileState } from "./profile.ts";
export { makeProfile } from "./profile.ts";
export { connectionParams, connectionRoutes, requestedProfile } from "./routes.ts";
export { deleteConnection, findConnection, PROFILE_CHANGED, readConnectionRow, saveConnection } from "./service.ts";
export { draftedProfile, loadProfilesOf, toState } from "./stored.ts";
export { underOperator } from "./under-operator.ts";
export { updated } from "./update.ts";
