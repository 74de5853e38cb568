import { X509Certificate } from "node:crypto";
import { EXPIRY_WINDOW, type ExpiringCredential, type StoredFacts } from "@headgate/shared";
import { claimsIn } from "../../nats/operator/jwt.ts";
import type { Profile } from "../../nats/profile.ts";
import { batched, type Db } from "../../platform/index.ts";
import { isLate, readBackupJobs, standingOf } from "../../snapshots/index.ts";
import type { TenantState } from "../../state/index.ts";

/** Gives the way to read what the rules need from the database. Each sort of fact is read only for a tenant that can have it. */
export function storedFactsIn(db: Db) {
  const credentialsOf = byTenant((ids) => expiringCredentials(db, ids));
  const backupsOf = byTenant((ids) => troubledBackups(db, ids));
  const runsOf = byTenant((ids) =>
    db.run.findMany({ where: { due: true, tenantId: { in: ids } }, select: { tenantId: true } }),
  );
  return async (state: TenantState, wanted: { backups: boolean; run: boolean }): Promise<StoredFacts> => {
    const profiles = [...state.profiles.values()];
    const [credentials, backups, runs] = await Promise.all([
      profiles.some(({ operator }) => operator) ? credentialsOf(state.id) : [],
      wanted.backups ? backupsOf(state.id) : [],
      wanted.run ? runsOf(state.id) : [],
    ]);
    return { credentials, backups, logins: profiles.flatMap(expiringPartsOf), hasRun: runs.length > 0 };
  };
}

/** One statement serves all the tenants that ask at a time. */
function byTenant<Row extends { tenantId: string | null }>(read: (ids: string[]) => Promise<Row[]>) {
  return batched(async (ids: string[]) => {
    const rows = await read(ids);
    return ids.map((id) => rows.filter(({ tenantId }) => tenantId === id));
  });
}

async function troubledBackups(db: Db, ids: string[]) {
  return (await readBackupJobs(db, ids)).flatMap((job) => {
    const { status, detail } = standingOf(job);
    return detail ? { tenantId: job.tenantId, address: job.address, status, isLate: isLate(job), detail } : [];
  });
}

function expiringCredentials(db: Db, ids: string[]) {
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
