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

/** These bind Headgate's own login too, and a plan that shut it out could not be undone by the next. */
const atLeast = (name: string, least: number, shown: string): Constraint => ({
  reads: [`limits.${name}`],
  fault: (c) =>
    Number(c[`limits.${name}`]) >= 0 &&
    Number(c[`limits.${name}`]) < least &&
    `Headgate's own login needs limits.${name} to be ${shown} or more. Set a lower one on the account's users.`,
});

export const accountSchema: KindSchema = {
  table: accountFields,
  constraints: [
    { reads: ["key"], fault: ({ key }) => key !== undefined && key !== "" && keyFault(String(key)) },
    atLeast("subs", 4, "4"),
    atLeast("payload", 1024, "1KiB"),
    ...Object.keys(jetStreamLimits).map(withoutTiers),
  ],
  keys: ["connection", "onRemove", "adopt", "ignore", "alerts"],
  holdsMessages: false,
  inClaims: "whole",
  appliedBy: "owner",
};
