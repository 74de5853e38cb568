import type { Api } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { Credentials } from "./credentials.ts";
import { guardRoutes } from "./guard.ts";
import { SignInLimit } from "./sign-in-limit.ts";
import { signInRoutes } from "./sign-in-routes.ts";

/** Guards every route that is registered after it, and adds those for signing in and for granting access. */
export function accessRoutes(api: Api, platform: Platform, adminToken: string): void {
  const credentials = new Credentials(platform.db, adminToken);
  const limit = new SignInLimit();
  guardRoutes(api, platform, credentials);
  signInRoutes(api, platform, credentials, limit);
}
