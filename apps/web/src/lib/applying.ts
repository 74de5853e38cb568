import type { Plan } from "@headgate/shared/contract";
import { parseAddress, SCHEMAS } from "@headgate/shared/kinds";
import { listSome } from "@headgate/shared/values";
import { useCan } from "./session.ts";

/** Why this reader may not apply the plan, or undefined if they may. */
export function useApplyRefusal({ tenant, changes }: Plan): string | undefined {
  const [operator, admin, owner] = [useCan("operator", tenant), useCan("admin", tenant), useCan("admin")];
  const needing = (level: string) =>
    listSome(
      changes.flatMap(({ address }) =>
        SCHEMAS[parseAddress(address)?.kind ?? "stream"].appliedBy === level ? address : [],
      ),
      3,
    );
  const [forOwner, forAdmin] = [!owner && needing("owner"), !admin && needing("admin")];
  const where = "who can apply it from this page's address.";
  if (forOwner) return `Changing ${forOwner} takes an admin for all tenants, ${where}`;
  if (forAdmin) return `Changing ${forAdmin} takes an admin, ${where}`;
  return operator ? undefined : "Applying takes the operator role. An operator can apply it from this page's address.";
}
