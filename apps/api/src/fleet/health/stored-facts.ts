import { X509Certificate } from "node:crypto";
import { EXPIRY_WINDOW, type ExpiringCredential, type StoredFacts } from "@headgate/shared";
import { claimsIn } from "../../nats/operator/jwt.ts";
import type { Profile } from "../../nats/profile.ts";
import type { Db } from "../../platform/index.ts";
import { isLate, readBackupJobs, standingOf } from "../../snapshots/index.ts";
import type { TenantState } from "../../state/index.ts";

/** What the rules need from the database, for many tenants at once. Each sort of fact is one statement at most. */
export async function storedFactsOf(db: Db, states: TenantState[]): Promise<StoredFacts[]> {
  const [credentials, backups, runs] = await Promise.all([
    expiringCredentials(db, states),
    troubledBackups(db, states),
    db.run.findMany({ where: { due: true, tenantId: { in: states.map(({ id }) => id) } }, select: { tenantId: true } }),
  ]);
  return states.map(({ id, profiles }) => ({
    credentials: credentials.filter(({ tenantId }) => tenantId === id),
    logins: [...profiles.values()].flatMap(expiringPartsOf),
    backups: backups.filter(({ tenantId }) => tenantId === id),
    hasRun: runs.some(({ tenantId }) => tenantId === id),
  }));
}

async function troubledBackups(db: Db, states: TenantState[]) {
  const ids = states.map(({ id }) => id);
  return (await readBackupJobs(db, ids)).flatMap((job) => {
    const { status, detail } = standingOf(job);
    return detail ? { tenantId: job.tenantId, address: job.address, status, isLate: isLate(job), detail } : [];
  });
}

async function expiringCredentials(db: Db, states: TenantState[]) {
  const ids = states.flatMap(({ id, profiles }) => ([...profiles.values()].some((each) => each.operator) ? id : []));
  if (ids.length === 0) return [];
  const [from, to] = [new Date(Date.now() - EXPIRY_WINDOW.afterMs), new Date(Date.now() + EXPIRY_WINDOW.beforeMs)];
  return db.$queryRaw<(ExpiringCredential & { tenantId: string })[]>`
    SELECT tenant_id::text AS "tenantId", profile, c."user", name, public_key AS "publicKey", expires_at AS "expiresAt",
      expires_at <= now() AND EXISTS (SELECT FROM credentials later WHERE later.tenant_id = c.tenant_id
        AND later.created_at > c.created_at AND later."user" = c."user" AND later.name = c.name) AS "isReplaced"
    FROM credentials c
    WHERE tenant_id = ANY(${ids}::uuid[]) AND revoked_at IS NULL AND expires_at BETWEEN ${from} AND ${to}
      AND EXISTS (SELECT FROM managed_records r WHERE r.tenant_id = c.tenant_id AND r.address = 'user/' || c."user")`;
}

/** Cache. Key: the profile, which is another object once it is saved. */
const logins = new WeakMap<Profile, StoredFacts["logins"]>();

function expiringPartsOf(profile: Profile): StoredFacts["logins"] {
  const known = logins.get(profile);
  if (known) return known;
  const { settings, secrets } = profile.operator?.system ?? profile;
  const whose = profile.operator ? "operator's " : "";
  const jwt = secrets()["auth.creds"]?.split("\n")[0];
  const [seconds, cert] = [jwt && claimsIn<{ exp?: number }>(jwt).exp, settings.tls?.cert];
  const parts = [
    ...(seconds ? [{ part: `${whose}.creds file`, expiresAt: new Date(seconds * 1000) }] : []),
    ...(cert ? [{ part: `${whose}client certificate`, expiresAt: new Date(new X509Certificate(cert).validTo) }] : []),
  ];
  const found = parts.map((each) => ({ profile: profile.name, ...each })).sort((a, b) => +a.expiresAt - +b.expiresAt);
  logins.set(profile, found);
  return found;
}
