import { type KindPlanner, Outage } from "../../plan/index.ts";
import { storedTableOf } from "../registry.ts";
import { checkAccounts } from "./checks.ts";
import { assessClients } from "./clients.ts";
import { decideAccount, ownViewOf } from "./decide.ts";
import { assessAccounts } from "./hazards.ts";
import { hostResources } from "./host.ts";
import { claimsBehaviour, partPlanner } from "./part.ts";
import { accountSchema } from "./schema.ts";
import { scheduleAccounts } from "./steps.ts";

export const accountPlanner: KindPlanner = {
  behaviour: {
    ...claimsBehaviour(storedTableOf("account"), accountSchema.constraints),
    // A tag in the JWT holds the owner mark.
    hasMetadata: true,
    // The key stays, also when the definition stops naming it.
    named: ({ named }, _, baseline) => (baseline?.key && !named.key ? { ...named, key: baseline.key } : named),
  },
  serverOf(definition, observation) {
    const view = ownViewOf({ definition }, observation);
    return !view || view instanceof Outage ? view : view.server;
  },
  lookUp(definition, observation) {
    const view = ownViewOf({ definition }, observation);
    return !view || view instanceof Outage ? view : (view.live?.info ?? null);
  },
  isOurs(item, observation) {
    const view = ownViewOf(item, observation);
    return !(view instanceof Outage) && view?.isOwnKey === true;
  },
  decide: decideAccount,
  host: hostResources,
  checks: [checkAccounts],
  hazards: [assessClients, assessAccounts],
  schedule: scheduleAccounts,
  pointerOf: (field) => `/config/${field.replace(".", "/")}`,
  figures: partPlanner.figures,
};
