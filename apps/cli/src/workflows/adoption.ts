import { dataOf } from "@headgate/client";
import { whereAmong } from "@headgate/shared/contract";
import { formatCount, listSome, quote } from "@headgate/shared/values";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { done, note } from "../output/print.ts";
import { newFleetPlan } from "./planning.ts";
import { type RolloutFlags, reviewAndRollOut } from "./rollout.ts";

interface AdoptFlags extends RolloutFlags {
  blueprint?: string[];
  ref?: string;
}

/** Tenants that have their account already stay out of the plan, so that it applies none of their waiting edits. */
export async function adoptAccounts(name: string, wanted: string[], flags: AdoptFlags): Promise<void> {
  const body = { accounts: wanted.length > 0 ? wanted : undefined, blueprints: flags.blueprint };
  const { items } = await dataOf(api().POST("/operators/{name}/adopt", { params: { path: { name } }, body }));
  const slugs = items.flatMap(({ tenant, pending }) => (pending && tenant) || []);
  if (slugs.length === 0) {
    const result = { id: null, status: "succeeded", tenants: {} };
    return done(`Nothing is left to adopt. Tenants have ${formatCount(items.length, "account")} already.`, result);
  }
  const made = items.flatMap(({ slug, name }) =>
    slug === null ? [] : slug === name ? slug : `${slug} for ${quote(name)}`,
  );
  if (made.length > 0) note(`Made ${formatCount(made.length, "tenant")}: ${listSome(made, 8)}.`);
  const request = { where: whereAmong(slugs), ref: flags.ref ?? `adopt accounts of ${name}` };
  const plan = await newFleetPlan((query) => dataOf(api().POST("/fleet/plans", { params: { query }, body: request })));
  await reviewAndRollOut(plan, flags, {}).catch((error) => {
    if (error instanceof Failure) note("The new tenants stay. Run this command again to finish adopting them.");
    throw error;
  });
}
