import { own, type Step } from "@headgate/shared";
import { SYSTEM_ACTOR } from "../access/index.ts";
import type { Db } from "../platform/index.ts";
import { findTenant, lockTenant, saveTenant, tenantBody } from "../tenants/index.ts";
import type { Journal } from "./journal.ts";

/** Takes the `protect` overrides that finished steps have used up out of the tenant, once for each step. */
export async function clearSpentOverrides(db: Db, journal: Journal, slug: string, steps: Step[]): Promise<void> {
  const { ended, tidied } = journal.progress;
  const indexes = [...steps.keys()].filter(
    (index) => steps[index]?.overrides && ended.get(index)?.status === "succeeded" && !tidied.has(index),
  );
  if (indexes.length === 0) return;
  await journal.flushWith(db, async (tx) => {
    await lockTenant(tx, slug);
    const tenant = tenantBody(await findTenant(tx, SYSTEM_ACTOR, slug));
    const { overrides } = tenant;
    for (const { address, to } of indexes.flatMap((index) => steps[index]?.overrides ?? [])) {
      const { protect, ...rest } = own(overrides, address) ?? {};
      if (to !== undefined && protect !== undefined) overrides[to] = { ...own(overrides, to), protect };
      if (Object.keys(rest).length > 0) overrides[address] = rest;
      else delete overrides[address];
    }
    await saveTenant(tx, SYSTEM_ACTOR, slug, tenant);
    journal.note({ tidied: indexes });
  });
}
