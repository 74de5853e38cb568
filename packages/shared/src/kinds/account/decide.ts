import type { FieldChange } from "../../contract/index.ts";
import { fieldChange, type Item, type Observation, Outage, type PlanInput } from "../../plan/index.ts";
import { parseLocalName } from "../address.ts";
import { type AccountView, type LiveAccount, viewQuestion } from "./view.ts";

/** The view of the account that a definition names, which may not be the profile's yet. */
export function ownViewOf({ definition }: Pick<Item, "definition">, observation: Observation) {
  return observation.read(viewQuestion(definition.place, definition.named.key as string | undefined));
}

/** Adds what every write of the account sets right, though no definition names it. */
export function decideAccount(item: Item, input: PlanInput, observation: Observation): void {
  const { definition, desired, target } = item;
  if (item.deferred && definition.named.key) item.action = "import";
  const view = desired && target && ownViewOf(item, observation);
  if (!view || view instanceof Outage) return;
  if (!view.live) target.config.key = view.key;
  if (!view.live || !item.found) return;
  const upkeep = upkeepOf(view, view.live, input, item.record !== undefined);
  // An import is always written, which is how its run learns of the account.
  if (upkeep.length === 0 && item.action !== "import") return;
  item.fields.push(...upkeep);
  item.writes = true;
  if (item.action === "none") item.action = "update";
}

function upkeepOf({ signer }: AccountView, live: LiveAccount, input: PlanInput, isManaged: boolean): FieldChange[] {
  const { issuer, admits, revived } = live;
  const strays = strayShares(live, input);
  const users = live.returnedUsers.filter((name) => !isKnown(`user/${name}`, input));
  const changes = [
    issuer !== signer && fieldChange("signedBy", issuer, signer),
    admits !== "yes" &&
      fieldChange("headgateLogin", admits === "no" ? null : "outdated", "current", {
        drift: isManaged && admits === "no",
      }),
    revived > 0 && fieldChange("missingRevocations", revived, 0, { drift: true }),
    strays.length > 0 && fieldChange("undeclaredShares", strays, null, { drift: isManaged }),
    users.length > 0 && fieldChange("undeclaredUsers", users, null, { drift: isManaged }),
  ];
  return changes.filter((change) => change !== false);
}

const isKnown = (address: string, { records, resolved }: PlanInput) =>
  records.has(address) || resolved.desired.has(address);

/** Shares that an old JWT has brought back. */
function strayShares({ parts }: LiveAccount, input: PlanInput): string[] {
  return [...parts.keys()].flatMap((key) => {
    const { kind, name } = parseLocalName(key);
    return kind === "share" && !isKnown(`share/${name}`, input) ? name : [];
  });
}
