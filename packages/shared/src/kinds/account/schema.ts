import type { Constraint } from "../../fields/index.ts";
import type { KindSchema } from "../schema.ts";
import { accountFields, jetStreamLimits } from "./fields.ts";

/** Never quotes the text, which may be a seed. */
function keyFault(key: string): string | undefined {
  if (/^A[A-Z2-7]{55}$/.test(key)) return undefined;
  const what = /^S[A-Z2-7]{57}$/.test(key) ? "This is a seed, which must stay secret." : "This is no account's key.";
  return `${what} Give the account's public key: 56 capital letters and digits that start with A.`;
}

const withoutTiers = (name: string): Constraint => ({
  reads: [`limits.${name}`, "limits.tiered_limits"],
  fault: (c) =>
    c[`limits.${name}`] !== undefined &&
    Object.keys(c["limits.tiered_limits"] ?? {}).length > 0 &&
    `The account has tiered_limits, so NATS refuses limits.${name}. Set it in a tier, or write tiered_limits: {}.`,
});

export const accountSchema: KindSchema = {
  table: accountFields,
  constraints: [
    { reads: ["key"], fault: ({ key }) => key !== undefined && key !== "" && keyFault(String(key)) },
    ...Object.keys(jetStreamLimits).map(withoutTiers),
  ],
  keys: ["connection", "onRemove", "adopt", "ignore"],
  holdsMessages: false,
  inClaims: "whole",
  appliedBy: "owner",
};
