import { dataOf } from "@headgate/client";
import type { DriftRequest, Plan } from "@headgate/shared/contract";
import { formatValue, HIDDEN } from "@headgate/shared/fields";
import { fieldAt } from "@headgate/shared/kinds";
import { type Json, listSome } from "@headgate/shared/values";
import type { Command } from "commander";
import { Failure, usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { warn } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shellWord } from "../output/text.ts";
import { reviewAndApply } from "../workflows/apply.ts";
import { locatedBlockers } from "../workflows/review.ts";
import { group, subcommand, tenantOption, withApplyOptions } from "./options.ts";

const RESOLUTIONS: Record<DriftRequest["resolution"], string> = {
  revert: "Put back what was last applied, and ship nothing else",
  accept: "Take the live values into the stored definition",
  ignore: "Leave the fields to others from now on",
};

export function driftCommands(program: Command): void {
  const drift = group(program, "drift", "See and settle what was changed outside Headgate", [
    "headgate drift --tenant acme",
    "headgate drift revert stream/ORDERS --tenant acme",
    "headgate drift accept stream/ORDERS max_age --tenant acme",
  ]);

  drift
    .command("list", { isDefault: true })
    .description("List the fields that have drifted, and the resources that are gone")
    .addOption(tenantOption())
    .option("--detailed-exitcode", "exit with 2 if there is drift")
    .action(async ({ tenant, detailedExitcode }) => {
      const items = await driftOf(tenant);
      showTable(items, "drift", {
        address: (item) => item.address,
        field: (item) => item.path,
        live: (item) => shown(item, item.live),
        desired: (item) => shown(item, item.desired),
      });
      if (detailedExitcode && items.length > 0) process.exitCode = 2;
    });

  for (const [resolution, description] of Object.entries(RESOLUTIONS)) {
    withApplyOptions(subcommand(drift, resolution, description).addOption(tenantOption()))
      .argument("<address>", "such as stream/ORDERS")
      .argument("[field...]", "by default, all that have drifted")
      .action(async (address: string, fields: string[], flags) => {
        const paths: (string | null)[] =
          fields.length > 0
            ? fields
            : (await driftOf(flags.tenant)).filter((item) => item.address === address).map(({ path }) => path);
        if (paths.length === 0) throw usage(`${address} has not drifted. See: headgate drift --tenant ${flags.tenant}`);
        if (paths.includes(null)) {
          throw usage(
            `${address} is gone. To make it again: headgate apply --tenant ${flags.tenant} --only ${shellWord(address)}`,
          );
        }
        const body = { address, paths, resolution } as DriftRequest;
        const call = api().POST("/tenants/{slug}/drift", { params: { path: { slug: flags.tenant } }, body });
        await reviewAndApply((await dataOf(call)) as Plan, flags);
      });
  }
}

interface Drift {
  address: string;
  /** null where the whole resource is gone. */
  path: string | null;
  live: Json;
  desired: Json;
}

const shown = ({ address, path }: Drift, value: Json) =>
  path ? formatValue(fieldAt(address, path), value) : String(value);

async function driftOf(slug: string): Promise<Drift[]> {
  const call = api().POST("/tenants/{slug}/plans", { params: { path: { slug } }, body: { preview: true } });
  const { changes, blockers } = (await dataOf(call)) as Plan;
  // Without these, "no drift" could mean "not looked at".
  const blind = blockers.filter(({ code }) => ["unreachable", "unauthorized", "invalid"].includes(code));
  if (blind.length > 0) {
    throw new Failure("plan-blocked", "Drift cannot be checked.", { errors: locatedBlockers(blind, new Map()) });
  }
  const waiting = changes.filter(({ deferred }) => deferred).map(({ address }) => address);
  if (waiting.length > 0) warn(`Not checked, since their servers or they are not there yet: ${listSome(waiting, 10)}.`);
  return changes.flatMap(({ address, fields, hazards }): Drift[] =>
    hazards.some(({ code }) => code === "missing")
      ? [{ address, path: null, live: "missing", desired: "present" }]
      : fields
          .filter(({ drift }) => drift)
          .map(({ path, before, after, hidden }) => ({
            address,
            path,
            live: hidden === undefined ? before : HIDDEN,
            desired: after,
          })),
  );
}
