import {
  canonicalJson,
  type Definition,
  type Documents,
  equal,
  type Json,
  type ManifestSource,
  parseJson,
  parseSettings,
  parseTenant,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { Problem, readManifest } from "../http/index.ts";
import { type Db, thenPause } from "../platform/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../state/index.ts";
import { prepare } from "./prepare.ts";
import { rulesOf } from "./purposes/index.ts";
import type { StoredPlan } from "./stored.ts";

const RUNS_SEARCHED = 50;

/** One saved change of a document, as the audit log has it. */
interface Edit {
  id: bigint;
  person: string | null;
  /** `settings`, `tenant/SLUG`, `manifest/NAME` or `blueprint/NAME`. */
  target: string | null;
}

/**
 * The document in which the actor has saved a value that this plan ships, if there is one.
 * It takes the saved edits back one by one, newest first, and compares what each of the actor's own made of a resource.
 */
export async function editShippedBy(
  services: Services,
  actor: Actor,
  state: TenantState,
  { purpose, verdict, changes }: StoredPlan,
): Promise<string | undefined> {
  const { db, background } = services.platform;
  const { shipsSavedEdits, input } = rulesOf(purpose);
  if (!shipsSavedEdits || verdict !== "ready") return undefined;
  const edits = await editsSince(db, state, await lastShipped(db, state.id, input?.scope));
  const oldest = edits.findLastIndex(({ person }) => person === actor.person);
  if (oldest < 0) return undefined;

  const changed = new Set(changes.flatMap(({ address, parent }) => [address, parent]));
  const shipped = (await prepare(services, state, purpose)).selection.pairs.flatMap(({ address, desired, record }) => {
    if (!changed.has(address)) return [];
    const planned = valuesOf(desired?.definition, desired?.protection.protected);
    const applied = valuesOf(record?.definition, record?.protected);
    return {
      address,
      planned,
      keys: Object.keys({ ...applied, ...planned }).filter((key) => !equal(applied[key], planned[key])),
    };
  });

  let after = state.documents;
  for (const edit of edits.slice(0, oldest + 1)) {
    await background.turn();
    const before = await undo(db, after, edit);
    if (edit.person === actor.person) {
      const [was, is] = [await valuesIn(before), await valuesIn(after)];
      const wrote = ({ address, planned, keys }: (typeof shipped)[number]) => {
        const [old, written] = [was(address), is(address)];
        return keys.some((key) => equal(written[key], planned[key]) && !equal(old[key], written[key]));
      };
      if (await thenPause(() => shipped.some(wrote))) return edit.target ?? undefined;
    }
    after = before;
  }
  return undefined;
}

/** Each thing that a definition says, under a key of its own. A list's items count singly, since many people add to one. */
function valuesOf(definition: Definition | undefined, isProtected: boolean | undefined): Record<string, unknown> {
  if (!definition) return {};
  const { named, labels, joined = [], ...rest } = definition;
  const items = (key: string, list: unknown[]) => list.map((item) => [`${key} ${canonicalJson(item)}`, true]);
  return Object.fromEntries([
    ...Object.entries({ ...rest, isProtected }),
    ...Object.entries(labels).map(([key, value]) => [`labels.${key}`, value]),
    ...Object.entries(named).flatMap(([key, value]) => [
      [`config.${key}`, value],
      ...items(key, Array.isArray(value) ? value : []),
    ]),
    ...items("joined", joined),
  ]);
}

async function valuesIn(documents: Documents): Promise<(address: string) => Record<string, unknown>> {
  try {
    const { desired } = await resolvedInPieces(documents);
    return (address) => valuesOf(desired.get(address)?.definition, desired.get(address)?.protection.protected);
  } catch (error) {
    // Documents past a limit defined nothing.
    if (error instanceof Problem) return () => ({});
    throw error;
  }
}

/** When the last run began that left no edit of these manifests waiting. */
async function lastShipped(db: Db, tenantId: string, scope: readonly string[] | undefined): Promise<Date | undefined> {
  const latest = await db.$queryRaw<{ at: Date; shipped: string | null }[]>`
    SELECT runs.created_at AS at, shipped_manifests AS shipped FROM runs JOIN plans ON plans.id = runs.plan_id
    WHERE runs.tenant_id = ${tenantId}::uuid AND status = 'succeeded' AND NOT skips_deferred
    ORDER BY runs.created_at DESC LIMIT ${RUNS_SEARCHED}`;
  return latest.find(({ shipped }) => shipped === "*" || scope?.every((name) => shipped?.split(" ").includes(name)))
    ?.at;
}

/** Newest first. */
async function editsSince(db: Db, { id, slug, documents }: TenantState, since: Date | undefined): Promise<Edit[]> {
  const { createdAt } = await db.tenant.findUniqueOrThrow({ where: { id }, select: { createdAt: true } });
  const own = ["tenant.create", "tenant.update", "manifest.create", "manifest.update", "manifest.delete"];
  const blueprints = documents.tenant.blueprints.map((name) => `blueprint/${name}`);
  const edits = await db.auditEntry.findMany({
    where: {
      // The tenant's own first entry may be dated a moment before its row.
      at: { gte: since ?? new Date(createdAt.getTime() - 1000) },
      OR: [
        { tenant: slug, action: { in: own } },
        { action: "settings.update" },
        { action: "blueprint.update", target: { in: blueprints } },
      ],
    },
    select: { id: true, person: true, target: true, action: true },
    orderBy: { id: "desc" },
  });
  const first = edits.findIndex(({ action }) => action === "tenant.create");
  return first < 0 ? edits : edits.slice(0, first + 1);
}

/** The documents as they were before an edit. */
async function undo(db: Db, documents: Documents, { id, target }: Edit): Promise<Documents> {
  const entry = await db.auditEntry.findUniqueOrThrow({ where: { id }, select: { before: true } });
  const before = parseJson<Json>(entry.before ?? "null");
  const [kind, name = ""] = target?.split("/") ?? [];
  if (kind === "settings") {
    const read = parseSettings(before ?? {});
    return read.ok ? { ...documents, settings: read.value } : documents;
  }
  if (kind === "tenant") {
    const read = parseTenant(before ?? {});
    return read.ok ? { ...documents, tenant: read.value } : documents;
  }
  const key = kind === "manifest" ? "manifests" : "blueprints";
  const sources = new Map<string, ManifestSource>(documents[key]);
  const read = before === null ? undefined : await readManifest(before);
  if (read?.ok) sources.set(name, read.value);
  else sources.delete(name);
  return { ...documents, [key]: sources };
}
