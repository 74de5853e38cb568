import { textsIn } from "../../fields/index.ts";
import { type Analysis, deletes, type Item, type KindPlanner, Outage } from "../../plan/index.ts";
import { invalidAt, ownNameOf } from "../../resolve/index.ts";
import { formatCount, listSome, matchesGlob, quote } from "../../values/index.ts";
import { answerOf, claimsBehaviour, isAt, lookUpPart, partPlanner } from "../account/part.ts";
import { isStream, originsOf } from "../stream/behaviour.ts";
import { feedSchema, shareSchema } from "./schema.ts";
import { feedName, sharedIn, sharedOf } from "./subjects.ts";

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    /** The account in which another tenant shares a stream with this one. null says no more than that it does not. */
    offer: { given: { tenant: string; stream: string }; answer: { account: string } | null };
    /** The tenants whose streams copy a shared one, and how many each has. */
    takers: { given: { stream: string }; answer: { tenant: string; copies: number }[] };
  }
}

export const sharePlanner: KindPlanner = {
  ...partPlanner,
  behaviour: claimsBehaviour(shareSchema.table),
  checks: [...partPlanner.checks, checkRetention],
  hazards: [assessShares],
};

export const feedPlanner: KindPlanner = {
  ...partPlanner,
  behaviour: claimsBehaviour(feedSchema.table),
  lookUp(name, observation) {
    const offer = observation.read({ ask: "offer", place: name.place, ...sharedOf(ownNameOf(name)) });
    const info = lookUpPart(name, observation);
    if (offer === undefined || offer instanceof Outage) return offer;
    // The owner has another account now, which the imports do not reach.
    return offer && info && !(info instanceof Outage) && info.key !== offer.account ? null : info;
  },
  checks: [...partPlanner.checks, checkOffers, checkFeeds],
  hazards: [],
};

const ofKind = (kind: string) => (item: Item) => item.definition.kind === kind;

/** A copy of a queue would take its messages away. The retention may come from an adopted stream, and not the definition. */
function checkRetention({ items, changed, everything, findings }: Analysis): void {
  if (changed.length === 0) return;
  const shares = everything.filter(({ definition, desired }) => desired && definition.kind === "share");
  for (const item of shares.length > 0 ? items.filter(isStream) : []) {
    const retention = item.target?.config.retention;
    const share = shares.find((each) => isAt(each, item) && ownNameOf(each.definition) === item.definition.stream);
    if (share && retention)
      findings.block(
        item,
        "conflict",
        `${item.address} has retention: ${retention}, and only limits can be shared. Remove shareWith.`,
      );
  }
}

function checkOffers(analysis: Analysis): void {
  const { items, input, findings } = analysis;
  for (const item of items.filter(ofKind("feed"))) {
    const { address, definition, desired } = item;
    if (!desired?.site || item.deferred || item.outage) continue;
    const shared = sharedOf(ownNameOf(definition));
    if (answerOf(analysis, { ask: "offer", place: definition.place, ...shared }, item) !== null) continue;
    const detail = `No stream ${quote(shared.stream)} of a tenant ${quote(shared.tenant)} is shared with this tenant. Check both names, or ask its owner to apply a shareWith.`;
    findings.blockers.push(invalidAt(input.resolved.documents, desired.site, detail, address));
  }
}

/** A plan for some addresses must not leave a copy without its feed. */
function checkFeeds({ written, changed, input, findings }: Analysis): void {
  for (const item of written.filter(isStream)) {
    for (const shared of originsOf(item.target?.config).flatMap((origin) => sharedIn(origin) ?? [])) {
      const address = `feed/${feedName(shared)}`;
      if (input.records.has(address) || changed.some((each) => each.address === address)) continue;
      if (input.resolved.desired.has(address))
        findings.block(item, "conflict", `${item.address} needs ${address}, which this plan leaves out. Include it.`);
    }
  }
}

function assessShares(analysis: Analysis): void {
  const { written, input, findings } = analysis;
  const stalls = (item: Item, stream: string, stays: (tenant: string) => boolean, why: string) => {
    const takers = answerOf(analysis, { ask: "takers", place: item.definition.place, stream }, item) ?? [];
    const losing = takers.filter(({ tenant, copies }) => copies > 0 && !stays(tenant));
    const copies = losing.reduce((sum, taker) => sum + taker.copies, 0);
    if (copies === 0) return;
    const where = listSome(losing.map(({ tenant }) => tenant));
    const count = `${formatCount(copies)} ${copies === 1 ? "copy" : "copies"}`;
    findings.risk(item, { code: "interruption", copies, detail: `${count} of ${stream}, in ${where}, ${why}` });
  };
  for (const item of written) {
    const { definition, found, target } = item;
    if (found && definition.kind === "share") {
      const globs = textsIn(target?.config.shareWith);
      const stays = (tenant: string) => globs.some((glob) => matchesGlob(glob, tenant));
      stalls(item, ownNameOf(definition), stays, "will get no further message. What is copied already stays there.");
    } else if (found && target && isStream(item) && deletes(item) && input.records.has(`share/${found.stream}`)) {
      const keepsSequence = item.carried === "migration" && found.stream === definition.stream;
      if (!keepsSequence)
        stalls(item, found.stream, () => false, "may stall or skip messages, since its sequence starts again.");
    }
  }
}
