import { bucketCases } from "./buckets.ts";
import { entryCases } from "./entries.ts";
import { fieldCases } from "./fields.ts";
import { identityCases } from "./identity.ts";
import { lossCases } from "./loss.ts";
import { protectionCases } from "./protection.ts";
import { refusalCases } from "./refusals.ts";
import { scopeCases } from "./scope.ts";
import { sideEffectCases } from "./side-effects.ts";
import { trapCases } from "./traps.ts";

export const CASES = {
  "data loss": lossCases,
  "side effects": sideEffectCases,
  "every field": fieldCases,
  buckets: bucketCases,
  entries: entryCases,
  identity: identityCases,
  protection: protectionCases,
  refusals: refusalCases,
  scope: scopeCases,
  traps: trapCases,
};
