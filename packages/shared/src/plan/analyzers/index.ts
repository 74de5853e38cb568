import { type Analyzer, type Kinds, ofEveryKind } from "../kind.ts";
import { checkIdentity } from "./identity.ts";
import { checkOverrides } from "./overrides.ts";
import { enforcePolicies } from "./policies.ts";
import { enforceProtection } from "./protection.ts";
import { checkReach } from "./reach.ts";
import { checkLabelSupport, checkSupport } from "./support.ts";

/** In the order in which they run. Each may read what those before it have found. */
export const analyzersOf = (kinds: Kinds): Analyzer[] => [
  checkOverrides,
  checkReach,
  checkLabelSupport,
  checkIdentity,
  checkSupport,
  ...ofEveryKind(kinds, ({ checks }) => checks),
  ...ofEveryKind(kinds, ({ hazards }) => hazards),
  ...ofEveryKind(kinds, ({ consequences }) => consequences),
  enforceProtection,
  enforcePolicies,
];
