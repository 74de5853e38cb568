// Makes tenants of the accounts that an operator has already. Nothing changes on the servers until a plan is applied.
import {
  compareText,
  hasJetStream,
  listSome,
  type ManagedRecord,
  matchesGlob,
  type OperatorAccount,
  parseJson,
  quote,
  tenantSchema,
} from "@headgate/shared";
import pMap from "p-map";
import type { Actor } from "../../access/index.ts";
import { saveConnection, underOperator } from "../../documents/connections/index.ts";
import { columnsOf, saveManifest } from "../../documents/manifests/index.ts";
import { lockTenant, saveTenant } from "../../documents/tenants/index.ts";
import { invalid, Problem, valid } from "../../http/index.ts";
import { accountConfigOf } from "../../nats/drivers/account-config.ts";
import type { Claims } from "../../nats/operator/jwt.ts";
import { markOf } from "../../nats/operator/line.ts";
import { listAccounts, lookUpAccount } from "../../nats/operator/resolver.ts";
import { censusOf } from "../../nats/operator/system.ts";
import type { OperatorAccess } from "../../nats/profile.ts";
import type { Services } from "../../state/index.ts";

const LOOKUPS_AT_ONCE = 32;
const MANIFEST = "account";

/** By public key: the tenants that manage an account, or have the manifest that adopting it wrote. */
async function tenantsByAccount({ platform: { db } }: Services, operator: string) {
  const tenant = { connections: { some: { operatorName: operator } } };
  const select = { body: true, tenant: { select: { slug: true } } };
  const manifests = await db.manifest.findMany({ where: { tenant, name: MANIFEST }, select });
  const records = await db.managedRecord.findMany({ where: { tenant, address: { startsWith: "account/" } }, select });
  type Written = { resources?: { kind?: string; config?: { key?: string } }[] };
  const waiting = (body: string) =>
    parseJson<Written>(body).resources?.find(({ kind }) => kind === "account")?.config?.key;
  return new Map<string, { slug: string; pending: boolean }>([
    ...manifests.map(({ body, tenant }) => [String(waiting(body)), { ...tenant, pending: true }] as const),
    ...records.map(
      ({ body, tenant }) =>
        [String(parseJson<ManagedRecord>(body).readBack.key), { ...tenant, pending: false }] as const,
    ),
  ]);
}

function slugOf(name: string): string {
  const plain = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, "-");
  return plain.slice(0, 54).replace(/^[-_]+|-+$/g, "");
}

/** By key. Of two names that give one slug, the one that is written so gets it, and the other's key tells it apart. */
function freeSlugs(accounts: Claims[], taken: Set<string>): Map<string, string> {
  const isExact = ({ name = "" }: Claims) => Number(slugOf(name) === name);
  const slugs = new Map<string, string>();
  for (const { sub: key, name = "" } of accounts.toSorted((a, b) => isExact(b) - isExact(a))) {
    const base = slugOf(name);
    const slug = base && !taken.has(base) ? base : `${base || "account"}-${key.slice(-8).toLowerCase()}`;
    taken.add(slug);
    slugs.set(key, slug);
  }
  return slugs;
}

/** By name. Throws `NatsFailure`. */
export async function accountsOf(services: Services, operator: OperatorAccess): Promise<OperatorAccount[]> {
  const { db, installationId } = services.platform;
  const { found, census } = await services.pool.use(operator.system, undefined, async (session) => ({
    census: await censusOf(session),
    found: await pMap(await listAccounts(session), (key) => lookUpAccount(session, key), {
      concurrency: LOOKUPS_AT_ONCE,
    }),
  }));
  const tenants = await tenantsByAccount(services, operator.name);
  const taken = new Set((await db.tenant.findMany({ select: { slug: true } })).map(({ slug }) => slug));
  const all = found
    .flatMap(({ claims }) => claims ?? [])
    .sort((a, b) => compareText(a.name ?? "", b.name ?? "") || compareText(a.sub, b.sub));
  const isSystem = (key: string) => census.servers.some((varz) => varz.system_account === key);
  const slugs = freeSlugs(
    all.filter(({ sub }) => !isSystem(sub) && !tenants.has(sub)),
    taken,
  );
  return all.map((claims) => {
    const { sub: key, name = "" } = claims;
    const { slug: tenant = null, pending = false } = tenants.get(key) ?? {};
    return {
      key,
      name,
      system: isSystem(key),
      jetstream: hasJetStream(accountConfigOf(claims)),
      tenant,
      pending,
      managedElsewhere: markOf(claims)?.startsWith(`${installationId}/`) === false,
      slug: slugs.get(key) ?? null,
    };
  });
}

/** Without `wanted`, all that no tenant and no other installation has. Asking twice makes no second tenant. */
export function chooseAccounts(all: OperatorAccount[], wanted: string[] | undefined): OperatorAccount[] {
  if (!wanted) return all.filter(({ system, managedElsewhere }) => !system && !managedElsewhere);
  const matching = wanted.map((text) =>
    all.filter(({ key, name, system }) => !system && (key === text || matchesGlob(text, name))),
  );
  const names = listSome(all.flatMap(({ name, system }) => (system ? [] : name)));
  const issues = wanted.flatMap((text, index) =>
    matching[index]?.length
      ? []
      : {
          pointer: `/accounts/${index}`,
          detail: `${quote(text)} matches no account that a tenant could have. There are: ${names || "none"}.`,
        },
  );
  if (issues.length > 0) throw invalid(issues);
  const chosen = new Set(matching.flat());
  return all.filter((account) => chosen.has(account));
}

export async function makeTenantOf(
  { platform }: Services,
  actor: Actor,
  operator: string,
  { key, name, slug }: OperatorAccount & { slug: string },
  blueprints: string[],
): Promise<void> {
  const body = { resources: [{ kind: "account", name: "main", adopt: true, config: { key } }] };
  const columns = await columnsOf({ body, yaml: null });
  await platform.db.$transaction(async (tx) => {
    await lockTenant(tx, slug);
    if ((await tx.tenant.count({ where: { slug } })) > 0)
      throw new Problem(409, "conflict", `Someone has just made the tenant ${quote(slug)}. Ask again for the rest.`);
    const tenant = await saveTenant(tx, actor, slug, tenantSchema.parse({ name: name.slice(0, 200), blueprints }));
    await saveConnection(
      platform,
      { tx, actor, tenant, name: "default" },
      valid(underOperator({ operator }, undefined)),
    );
    await saveManifest(tx, actor, slug, MANIFEST, columns);
  });
}
