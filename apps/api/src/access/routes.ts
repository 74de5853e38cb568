import type { Api } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { Credentials } from "./credentials.ts";
import { guardRoutes } from "./guard.ts";
import { passwordRoutes } from "./password-routes.ts";
import { sessionRoutes } from "./session-routes.ts";
import { SignInLimit } from "./sign-in-limit.ts";
import { signInRoutes } from "./sign-in-routes.ts";
import { readSsoConfig } from "./sso-config.ts";
import { ssoRoutes } from "./sso-routes.ts";
import { tokenRoutes } from "./token-routes.ts";
import { userRoutes } from "./user-routes.ts";

/** Guards every route of `api`, and adds those for signing in and for granting access. */
export function accessRoutes(api: Api, platform: Platform, adminToken: string): void {
  const credentials = new Credentials(platform.db, adminToken);
  const limit = new SignInLimit(platform);
  const sso = readSsoConfig(platform.config);
  guardRoutes(api, platform, credentials, limit);
  signInRoutes(api, platform, { credentials, limit, sso });
  ssoRoutes(api, platform, sso, limit);
  sessionRoutes(api, platform);
  passwordRoutes(api, platform, limit);
  userRoutes(api, platform);
  tokenRoutes(api, platform);
}
