import { own, type Step, withoutLapsed } from "@headgate/shared";
import { SYSTEM_ACTOR } from "../access/index.ts";
import { findTenant, lockTenant, saveTenant, tenantBody } from "../documents/tenants/index.ts";
import type { Db } from "../platform/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../state/index.ts";
import type { Journal } from "./journal.ts";

/** Takes the `protect` overrides that finished steps have used up out of the tenant, once for each step. */
export async function clearSpentOverrides(db: Db, journal: Journal, slug: string, steps: Step[]): Promise<void> {
  const { ended, tidied } = journal.progress;
  // A lifted protection must not stay lifted for a change that turns out to have been made.
  const mayHaveHappened = (index: number) => ["succeeded", "unknown"].includes(ended.get(index)?.status ?? "");
  const indexes = [...steps.keys()].filter(
    (index) => steps[index]?.overrides && mayHaveHappened(index) && !tidied.has(index),
  );
  if (indexes.length === 0) return;
  await journal.flushWith(db, async (tx) => {
    await lockTenant(tx, slug);
    const tenant = tenantBody(await findTenant(tx, SYSTEM_ACTOR, slug));
    const { overrides } = tenant;
    for (const { address, to, staysAt } of indexes.flatMap((index) => steps[index]?.overrides ?? [])) {
      const { protect, protectAfter, ...rest } = own(overrides, address) ?? {};
      // Another step has used it up, or an admin has replaced it.
      if (staysAt !== undefined && protect !== "once") continue;
      if (Object.keys(rest).length > 0) overrides[address] = rest;
      else delete overrides[address];
      const [at, next] = staysAt === undefined ? [to, protect] : [staysAt, protectAfter];
      if (at !== undefined && next !== undefined) overrides[at] = { ...own(overrides, at), protect: next };
    }
    await saveTenant(tx, SYSTEM_ACTOR, slug, tenant);
    journal.note({ tidied: indexes });
  });
}

/** Drops each `restored` override whose definition has been edited since, so that undoing the edit does not revive it. */
export async function clearLapsedOverrides(services: Services, before: TenantState): Promise<void> {
  if (!Object.values(before.documents.tenant.overrides).some(({ restored }) => restored)) return;
  const state = await services.states.load(before.id);
  const overrides = state && withoutLapsed(await resolvedInPieces(state.documents));
  if (!state || !overrides) return;
  await services.platform.db.$transaction(async (tx) => {
    await lockTenant(tx, state.slug);
    const row = await findTenant(tx, SYSTEM_ACTOR, state.slug);
    if (row.etag === state.etags.get("tenant"))
      await saveTenant(tx, SYSTEM_ACTOR, state.slug, { ...tenantBody(row), overrides });
  });
}
