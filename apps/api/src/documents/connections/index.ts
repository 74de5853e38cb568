export { mayDial, type Profile } from "../../nats/profile.ts";
export { connectionRoutes } from "./routes.ts";
export { PROFILE_CHANGED } from "./service.ts";
export { loadProfiles, loadProfilesOf } from "./stored.ts";
