import { type Analysis, deletes, type KindPlanner, updates } from "../../plan/index.ts";
import { riskDisconnect } from "../account/clients.ts";
import { claimsBehaviour, partPlanner } from "../account/part.ts";
import type { ClaimInfo } from "../account/view.ts";
import { storedTableOf } from "../registry.ts";
import { userSchema } from "./schema.ts";

export const userPlanner: KindPlanner = {
  ...partPlanner,
  behaviour: claimsBehaviour(storedTableOf("user"), userSchema.constraints),
  hazards: [assessUsers],
  pointerOf: (field) => `/config/${field.replace(".", "/")}`,
};

function assessUsers(analysis: Analysis): void {
  const { written, findings } = analysis;
  for (const item of written) {
    const { address, definition, found, protection } = item;
    if (definition.kind !== "user" || !found || !(deletes(item) || updates(item))) continue;
    const { key } = found.info as ClaimInfo;
    riskDisconnect(
      item,
      analysis,
      (all) => all.filter(({ issuer }) => issuer === key).length,
      (count) =>
        deletes(item)
          ? `The servers close ${count}, and all credentials of this user are revoked.`
          : `The servers close ${count}. The same credentials log in again, with the new permissions.`,
    );
    if (deletes(item) && protection.protected) {
      const detail = `${address} is protected, and this plan would delete it. Put the definition back, or have an admin set the tenant's overrides["${address}"].protect to "once" or false.`;
      findings.block(item, "protected", detail);
    }
  }
}
