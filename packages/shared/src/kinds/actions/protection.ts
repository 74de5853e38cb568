import type { Hazard } from "../../contract/index.ts";
import { describeOwner, metadataOf, OWNER_KEY, type Pair, sourceOfProtection } from "../../plan/index.ts";
import { keptProtection, type Protection, type Resolved } from "../../resolve/index.ts";
import { addressOfStream } from "../bucket/backing.ts";
import type { Acting, Target } from "./acting.ts";

/** An edit that waits lifts nothing, and one that adds protection already counts. The defaults cover what is unmanaged. */
function protectionOf(resolved: Resolved, pair: Pair | undefined, address: string): Protection {
  const kept = keptProtection(
    resolved,
    pair?.record?.definition ?? pair?.definition ?? { address, document: "tenant" },
  );
  return kept.protected ? kept : (pair?.desired?.protection ?? kept);
}

/** The target's own protection, the reasons that forbid the hazards, and the overrides of `once` that allow them. */
export function judgeProtection({ input: { resolved } }: Acting, target: Target, hazards: Hazard[]) {
  const { address, name, pair, streamPair, consumer } = target;
  const own = protectionOf(resolved, pair, address);
  const streamAddress = consumer ? addressOfStream(name.stream, target.stream.config).address : address;
  const has = (code: Hazard["code"]) => hazards.some((hazard) => hazard.code === code);
  const shields: [Protection, string][] = [];
  if (has("data-loss")) shields.push([protectionOf(resolved, streamPair, streamAddress), "discard its messages"]);
  if (consumer && has("skip")) shields.push([own, "make it leave messages out"]);
  return {
    own,
    refusals: shields.flatMap(([shield, harm]) =>
      shield.protected
        ? `${shield.address} is protected by ${sourceOfProtection(shield)}, and this would ${harm}. Have an admin set the tenant's overrides["${shield.address}"].protect to "once" or false.`
        : [],
    ),
    spent: shields.flatMap(([{ rule, address }]) => (rule === "once" ? { address, staysAt: address } : [])),
  };
}

/** Two tenants may share an account, and one must not reach the other's streams unawares. */
export function takeoverOf({ input: { owner } }: Acting, { stream, consumer }: Target): Hazard[] {
  const mark = [consumer, stream]
    .map((info) => metadataOf(info?.config ?? {})[OWNER_KEY])
    .find((each) => each && each !== owner);
  return mark ? [{ code: "takeover", detail: `It is marked as managed by ${describeOwner(mark, owner)}.` }] : [];
}
