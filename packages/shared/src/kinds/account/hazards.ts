import type { Config } from "../../fields/index.ts";
import { type Account, type Analysis, deletes, type Item, Outage, rulesBetween } from "../../plan/index.ts";
import { approximateSize, formatCount } from "../../values/index.ts";
import { replicasOf } from "../stream/behaviour.ts";
import { Inventory } from "../stream/inventory.ts";
import { checkFit, lowers, tightens } from "./fit.ts";
import { answerOf, isAccount, viewOf } from "./part.ts";
import { hasJetStream, tiersOf } from "./view.ts";

/** The streams that go with an account, or with its JetStream, and that no step of their own removes. */
export class Doomed {
  readonly streams = new Map<Item, { account: Account; counted: Record<string, number> }>();
}

export function assessAccounts(analysis: Analysis): void {
  for (const item of analysis.written.filter(isAccount)) {
    const { behaviour, found, target } = item;
    if (!found || item.deferred || item.action === "replace") continue;
    const mayEnd = !target || rulesBetween(behaviour, found.config, target.config).includes("jetstream");
    if (mayEnd && !(target && hasJetStream(target.config))) assessLoss(item, hasJetStream(found.config), analysis);
    else if (target && hasJetStream(found.config)) {
      assessUse(item, found.config, target.config, analysis);
      const account = tightens(found.config, target.config) && insideOf(item, analysis);
      if (account) checkFit(item, found.config, target.config, account, analysis);
    }
  }
}

/** The JetStream side of the account, which its streams' items share. */
function insideOf(item: Item, analysis: Analysis): Account | undefined {
  const { place } = item.definition;
  const inside = analysis.accounts.at(place);
  if (!(inside instanceof Outage)) return inside;
  analysis.findings.block(item, inside.code, inside.detail, { connection: place.profile });
  return undefined;
}

const CANNOT_RETURN =
  " It was adopted, so it cannot be made again: its key goes for good, with the limits, signing keys and exports that no definition names.";

const isAdopted = (item: Item, { observation }: Analysis) => viewOf(item, observation)?.isOwnKey === false;

function assessLoss(item: Item, hadJetStream: boolean, analysis: Analysis): void {
  const { findings } = analysis;
  const goes = deletes(item);
  if (goes || hadJetStream) {
    const detail = goes
      ? `The account is deleted, with all that it stores.${isAdopted(item, analysis) ? CANNOT_RETURN : ""}`
      : "JetStream is turned off, and stores nothing more.";
    findings.risk(item, { code: "data-loss", affects: ["later"], messages: 0, accuracy: "exact", detail });
  }
  const account = hadJetStream ? insideOf(item, analysis) : undefined;
  if (!account) return;
  const listing = answerOf(analysis, { ask: "streams", place: account.place }, item);
  for (const [name, why] of listing?.silent ?? [])
    findings.block(
      item,
      "unreachable",
      `The stream ${name} ${why}, so its loss cannot be counted. Plan again when its server is back.`,
    );
  const counted: Record<string, number> = {};
  for (const { name: stream, info, remover } of Inventory.of(analysis).streams(account).values()) {
    if (!info || remover) continue;
    const { messages } = info.state;
    const fate =
      goes || info.config.storage === "memory"
        ? "goes"
        : "is out of reach until JetStream is on again. It stays on disk,";
    counted[stream] = messages;
    findings.risk(item, {
      code: "data-loss",
      affects: ["stored", "later", "position"],
      messages,
      accuracy: "exact",
      stream,
      victim: { account, stream },
      detail: `The stream ${stream} ${fate} with its ${formatCount(messages, "message")}.`,
    });
  }
  findings.notes(Doomed).streams.set(item, { account, counted });
}

const USE = {
  streams: { unit: formatCount, effect: "They stay, and no new one can be made" },
  consumer: { unit: formatCount, effect: "They stay, and that stream can have no new one" },
  disk_storage: {
    unit: approximateSize,
    effect: "The messages stay, and every publish to a stream on disk is refused",
  },
  mem_storage: {
    unit: approximateSize,
    effect: "The messages stay, and every publish to a stream in memory is refused",
  },
};

/** A limit below what the streams, as the plan leaves them, use today. */
function assessUse(item: Item, before: Config, after: Config, analysis: Analysis): void {
  const [was, is] = [tiersOf(before), tiersOf(after)];
  const names = Object.keys(USE) as (keyof typeof USE)[];
  const lowered = (tier: string) => names.filter((name) => lowers(was[tier] ?? {}, is[tier] ?? {}, name));
  const mayBite = Object.keys(is).some((tier) => lowered(tier).length > 0);
  const account = mayBite ? insideOf(item, analysis) : undefined;
  if (!account) return;
  const used = new Map<string, Record<keyof typeof USE, number>>();
  for (const { info, after: config } of Inventory.of(analysis).streams(account).values()) {
    if (!config || !info) continue;
    const tier = is[""] ? "" : `R${replicasOf(config)}`;
    const use = used.get(tier) ?? { streams: 0, consumer: 0, disk_storage: 0, mem_storage: 0 };
    const bytes = Math.min(info.state.bytes, config.discard ? Infinity : Number(config.max_bytes ?? Infinity));
    use.streams++;
    use.consumer = Math.max(use.consumer, info.state.consumer_count);
    use[config.storage === "memory" ? "mem_storage" : "disk_storage"] += bytes * (tier ? 1 : replicasOf(config));
    used.set(tier, use);
  }
  const risk = (detail: string) => analysis.findings.risk(item, { code: "interruption", detail });
  for (const [tier, use] of used) {
    for (const name of lowered(tier)) {
      const [most, { unit, effect }] = [Number(is[tier]?.[name]), USE[name]];
      if (most >= 0 && use[name] > most)
        risk(
          `${tier ? `In the tier ${tier}, ` : "limits."}${name} will be ${unit(most)}, and ${unit(use[name])} are in use. ${effect}.`,
        );
    }
  }
}
