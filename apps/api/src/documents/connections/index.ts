export type { Profile } from "../../nats/profile.ts";
export { connectionRoutes } from "./routes.ts";
export { PROFILE_CHANGED } from "./service.ts";
export { loadProfilesOf } from "./stored.ts";
