// An account is the place of other resources. Where Headgate cannot log in to it yet, or its limits are about to
// change, its item says what they will find there.
import type { Config } from "../../fields/index.ts";
import { type Answer, type Item, type Observation, Outage, type Question } from "../../plan/index.ts";
import type { Int } from "../../values/index.ts";
import type { AccountInfo, TierLimits } from "../stream/questions.ts";
import { type AccountView, type Holdings, hasJetStream, tiersOf, viewQuestion } from "./view.ts";

const FROM_OUTSIDE = new Set(["claims", "connections", "holdings", "room", "removal", "offer", "takers"]);
const NOTHING: Holdings = { streams: { found: new Map(), silent: new Map() }, consumers: new Map(), complete: true };

export function hostResources(item: Item, observation: Observation): void {
  const { address, definition, record, target } = item;
  const key = definition.named.key as string | undefined;
  const view = observation.read(viewQuestion(definition.place, key));
  if (!view) return;
  const shutOut = new Outage(
    "unauthorized",
    `Headgate cannot look into ${address} before that is applied. Apply it alone, with only: ["${address}"], and plan again.`,
  );
  observation.answerAt(definition.place.profile, (question, ask) => {
    if (view instanceof Outage) return record ? ask(question) : view;
    const { place } = question;
    if (FROM_OUTSIDE.has(question.ask)) return ask({ ...question, ...(key && { key }) } as Question);
    if (question.ask === "account" && target && item.writes) return accountInfoOf(target.config);
    const isIn = view.live && view.live.admits !== "no" && record && hasJetStream(item.found?.config ?? {});
    const inside = isIn ? ask({ ask: "streams", place }) : shutOut;
    if (!inside) return undefined;
    // An account whose connections are used up refuses Headgate too.
    if (!(inside instanceof Outage && inside.code === "unauthorized")) return ask(question);
    // The servers keep the streams of an account whose JWT has expired and is gone.
    const holdings =
      view.live || record ? (ask({ ask: "holdings", place, key: view.key }) as Answer<"holdings">) : NOTHING;
    if (!holdings || holdings instanceof Outage) return holdings;
    if (question.ask === "account") return accountInfoOf(item.found?.config ?? {});
    const answer = answerFrom(holdings, question, view);
    if (answer !== undefined) return answer;
    return view.live?.issuer === view.signer ? inside : shutOut;
  });
}

/** Undefined for what only a login can tell. */
function answerFrom(
  { streams, consumers, complete }: Holdings,
  question: Question,
  view: AccountView,
): Answer | undefined {
  const absent = complete ? null : undefined;
  switch (question.ask) {
    case "streams":
      return { ...streams, server: view.server };
    case "consumers":
      return consumers.get(question.stream) ?? { found: new Map(), silent: new Map() };
    case "stream":
    case "consumer":
      return absent;
    case "identity":
    case "external":
      return null;
    // Headgate writes the permissions of its own login.
    case "snapshot":
    case "restore":
    case "lead":
    case "follow":
      return {};
    default:
      return undefined;
  }
}

/** What `$JS.API.INFO` gives for an account with this config. */
export function accountInfoOf(config: Config): AccountInfo {
  const { "": plain, ...tiers } = tiersOf(config);
  if (plain) return { limits: limitsOf(plain) };
  const tiered = Object.entries(tiers).map(([name, tier]) => [name, { limits: limitsOf(tier) }]);
  return { limits: limitsOf({}), tiers: Object.fromEntries(tiered) };
}

function limitsOf(tier: Config): TierLimits {
  const limit = (name: string) => (tier[name] ?? -1) as Int;
  return {
    max_memory: limit("mem_storage"),
    max_storage: limit("disk_storage"),
    max_streams: Number(limit("streams")),
    max_consumers: Number(limit("consumer")),
    max_ack_pending: Number(limit("max_ack_pending")),
    memory_max_stream_bytes: limit("mem_max_stream_bytes"),
    storage_max_stream_bytes: limit("disk_max_stream_bytes"),
    max_bytes_required: tier.max_bytes_required === true,
  };
}
