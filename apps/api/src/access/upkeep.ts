import { type Platform, repeat } from "../platform/index.ts";
import { SYSTEM_ACTOR } from "./actor.ts";
import { readSsoConfig } from "./sso-config.ts";
import { SsoRenewals } from "./sso-renewal.ts";
import { ANY_RUN_DUE, ANY_RUN_WATCHED, cancelUnauthorizedWork } from "./unauthorized-work.ts";

const PAUSE_MS = 5000;

/** Until the process stops, ends access that runs out without a request, as when single sign-on has removed a user. */
export function keepAccessCurrent(platform: Platform): void {
  const sso = readSsoConfig(platform.config);
  const renewals = sso && new SsoRenewals(platform, sso);
  const pauseMs = Math.min(renewals?.intervalMs ?? PAUSE_MS, PAUSE_MS);
  if (renewals) repeat(platform, { pauseMs, failure: "Could not confirm users" }, () => renewals.renewDue());
  // It also catches a run that was being queued while its token was revoked.
  const onlyIf = `${ANY_RUN_DUE} OR ${ANY_RUN_WATCHED} OR EXISTS (SELECT FROM rollouts WHERE ended_at IS NULL)`;
  repeat(platform, { pauseMs, onlyIf, failure: "Could not check who started the open runs" }, () =>
    platform.db.$transaction((tx) => cancelUnauthorizedWork(tx, SYSTEM_ACTOR)),
  );
}
