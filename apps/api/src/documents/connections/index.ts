export type { Profile } from "../../nats/profile.ts";
export { connectionRoutes } from "./routes.ts";
export { loadProfilesOf } from "./stored.ts";
