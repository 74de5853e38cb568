import pMap from "p-map";
import type { Platform, rows, Tx } from "../platform/index.ts";
import { SYSTEM_ACTOR } from "./actor.ts";
import { audit } from "./audit.ts";
import { tenantColumns } from "./grants.ts";
import { grantForGroups, type SsoConfig } from "./sso-config.ts";
import { SsoProvider } from "./sso-provider.ts";
import { auditUser, lockUsers } from "./users.ts";

const LONGEST_INTERVAL_MS = 15 * 60_000;
const AT_ONCE = 8;

const fromNow = (ms: number) => new Date(Date.now() + ms);

/** Asks the provider again and again whether its users are still there, and in which groups. */
export class SsoRenewals {
  readonly provider: SsoProvider;
  readonly intervalMs: number;

  constructor(
    private readonly platform: Platform,
    readonly config: SsoConfig,
  ) {
    this.provider = new SsoProvider(config);
    // One failed attempt must not make anybody lapse.
    this.intervalMs = Math.min(config.maxAgeMs / 4, LONGEST_INTERVAL_MS);
  }

  /** A user's columns once the provider has given their groups. Someone in none keeps no tenant, and soon lapses. */
  confirmed(groups: unknown[] = []) {
    const grant = grantForGroups(this.config.roles, groups);
    const ssoUntil = grant && fromNow(this.config.maxAgeMs);
    return { role: grant?.role ?? "viewer", ...tenantColumns(grant ? grant.tenants : []), ssoUntil };
  }

  async keep(tx: Tx, userId: string, refreshToken: string): Promise<void> {
    const data = {
      refreshToken: this.platform.secrets.seal(refreshToken, `sso/${userId}`),
      dueAt: fromNow(this.intervalMs),
    };
    await tx.ssoRenewal.upsert({ where: { userId }, create: { userId, ...data }, update: data });
  }

  async renewDue(): Promise<void> {
    const { db, log, stopping } = this.platform;
    const due = await db.ssoRenewal.findMany({ where: { dueAt: { lte: new Date() } }, include: { user: true } });
    const renew = async ({ user, ...renewal }: (typeof due)[number]) => {
      if (stopping.aborted) return;
      // A refresh token may work only once, so one replica takes it.
      const { count } = await db.ssoRenewal.updateMany({ where: renewal, data: { dueAt: fromNow(this.intervalMs) } });
      if (count === 0) return;
      await this.#renew(user, renewal.refreshToken).catch((err) =>
        log.warn({ err, user: user.id }, "The single sign-on provider could not be asked about a user"),
      );
    };
    await pMap(due, renew, { concurrency: AT_ONCE });
  }

  async #renew({ id, ssoSubject }: rows.User, sealed: string): Promise<void> {
    const { db, secrets } = this.platform;
    const tokens = await this.provider.renew(secrets.open(sealed, `sso/${id}`));
    const held = { userId: id, refreshToken: sealed };
    if (tokens?.refresh_token) {
      const refreshToken = secrets.seal(tokens.refresh_token, `sso/${id}`);
      await db.ssoRenewal.updateMany({ where: held, data: { refreshToken } });
      held.refreshToken = refreshToken;
    }
    const groups = tokens && (await this.provider.groupsOf(tokens, ssoSubject ?? ""));
    // An answer without groups confirms nothing: the user may have none, or the provider may name them only at a sign-in.
    if (tokens && !groups) return;
    await db.$transaction(async (tx) => {
      await lockUsers(tx);
      // If the user has signed in meanwhile, that result is newer and stays.
      const before = (await tx.ssoRenewal.findUnique({ where: held, include: { user: true } }))?.user;
      if (!before) return;
      const data = groups ? this.confirmed(groups) : { ssoUntil: new Date() };
      await auditUser(tx, SYSTEM_ACTOR, before, await tx.user.update({ where: { id }, data }));
      if (groups && grantForGroups(this.config.roles, groups)) return;
      await tx.ssoRenewal.deleteMany({ where: held });
      await tx.session.deleteMany({ where: { userId: id } });
      if (groups) return;
      const detail = "The single sign-on provider no longer confirms them. Their sessions and tokens have stopped.";
      await audit(tx, { actor: SYSTEM_ACTOR, action: "user.lapse", target: `user/${before.email}`, detail });
    });
  }
}
