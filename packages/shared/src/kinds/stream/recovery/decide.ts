import type { Config } from "../../../fields/index.ts";
import {
  type Asking,
  creates,
  type Item,
  inputsOf,
  leaveAlone,
  type ManagedRecord,
  newFields,
  normalOf,
  type Observation,
  Outage,
  type PlanInput,
  placeChange,
  type StreamInfo,
  targetOf,
} from "../../../plan/index.ts";
import { append, own } from "../../../values/index.ts";
import { feedName, sharedIn } from "../../sharing/subjects.ts";
import { isStream, originsOf, streamBehaviour } from "../behaviour.ts";
import { isUnverifiedCopy } from "../checks/unfinished.ts";
import { isUnfinishedCopy } from "../intake.ts";
import type { Candidate, End, Recovery, SnapshotContents, StreamState } from "../keeping/contents.ts";
import { overtakenOrigin } from "./copies.ts";

/** False for a snapshot of an earlier stream at that address, which NATS could not turn into this one, or of an unfinished copy. */
export function fitsRecord({ archive, stream, config }: SnapshotContents, { definition, readBack }: ManagedRecord) {
  if (isUnfinishedCopy(config)) return false;
  const saved = normalOf(streamBehaviour, config);
  if (["mirror", "allow_msg_counter"].some((key) => Boolean(saved[key]) !== Boolean(readBack[key]))) return false;
  if (archive === "files" && readBack.storage === "memory") return false;
  return stream === definition.stream || (archive === "messages" && definition.kind === "stream");
}

/** Gives each absent stream its snapshot, and rebuilds the copies that would be ahead of their origins. */
export function* decideRecovery(items: Item[], { keeping }: PlanInput, observation: Observation): Asking<void> {
  const { recovery } = keeping ?? {};
  if (!recovery) return;
  const streams = items.filter(isStream);
  // A move that is still waiting must not pass for a disaster. A place that does not answer holds nothing up.
  const isAtOldPlace = ({ leaves: place, definition: { stream }, record }: Item) => {
    const info = place && observation.read({ ask: "stream", place, stream });
    return info && !(info instanceof Outage) && !isUnverifiedCopy(info, record);
  };
  const unmoved = yield* observation.settle(() => streams.filter((item) => creates(item) && isAtOldPlace(item)));
  for (const item of unmoved) leaveAlone(item);

  const fates = yield* observation.settle(() => new Fates(streams, recovery, observation).all());
  for (const [item, { candidate, overtaken }] of fates) {
    if (overtaken)
      item.rebuilt = `It has got further in ${overtaken} than that comes back with, and would skip new messages.`;
    if (item.found && overtaken) rebuild(item);
    else if (candidate) bringBack(item, candidate, recovery.at);
    else if (overtaken) item.missing = undefined;
    if (item.leaves && creates(item)) item.fields.unshift(...placeChange(item.leaves, item.definition.place, false));
  }
}

interface Fate {
  /** What it is made from. */
  candidate?: Candidate;
  /** The origin that it is ahead of, on its server or in its newest snapshot. */
  overtaken?: string;
}

/** Works out what becomes of each stream, origins first. It changes no item. */
class Fates {
  readonly #known = new Map<Item, Fate>();
  readonly #named = new Map<string, Item[]>();

  constructor(
    private readonly streams: Item[],
    private readonly recovery: Recovery,
    private readonly observation: Observation,
  ) {
    for (const item of streams) append(this.#named, item.definition.stream, item);
  }

  all(): [Item, Fate][] {
    return this.streams.map((item) => [item, this.#of(item)]);
  }

  #of(item: Item): Fate {
    const known = this.#known.get(item);
    if (known) return known;
    const candidates = creates(item) ? (own(this.recovery.candidates, item.address) ?? []) : [];
    // Streams may source each other, and the second then goes by this.
    this.#known.set(item, { candidate: candidates[0] });
    const fate = item.found ? this.#ofPresent(item) : this.#ofAbsent(item, candidates);
    this.#known.set(item, fate);
    return fate;
  }

  #ofAbsent(item: Item, candidates: Candidate[]): Fate {
    const [config, version] = [item.target?.config ?? {}, item.account?.server.version ?? "0"];
    const overtaken = candidates.map(({ contents }) =>
      overtakenOrigin({ ...contents, config, version }, (origin) => this.#endOf(origin, item)),
    );
    return { candidate: candidates[overtaken.indexOf(undefined)], overtaken: overtaken[0] };
  }

  #ofPresent(item: Item): Fate {
    const { found } = item;
    const endOf = (origin: Config) => [this.#endOf(origin, item)].find((end) => !end?.live);
    if (!found || !originsOf(found.config).some(endOf)) return {};
    const { place, stream, config, info } = found;
    const answer = config.sources ? this.observation.read({ ask: "sourced", place, stream }) : undefined;
    const sourced = answer instanceof Outage ? undefined : answer;
    const state = (info as StreamInfo).state as StreamState;
    return { overtaken: overtakenOrigin({ config, state, sourced, version: found.account.server.version }, endOf) };
  }

  #endOf(origin: Config, copy: Item): End | undefined {
    const shared = sharedIn(origin);
    if (shared) return own(this.recovery.shared, feedName(shared));
    const name = String(origin.name);
    // Of another account or domain, only what the tenant's other connections show is known.
    const item = this.#named.get(name)?.find(({ account }) => (account === copy.account) === !origin.external);
    const { candidate, overtaken } = item ? this.#of(item) : {};
    if (candidate) return { lastSeq: candidate.contents.state.last_seq, asOf: candidate.asOf };
    if (overtaken || creates(item)) return { lastSeq: 0 };
    const live = origin.external ? undefined : copy.account?.streams.get(name);
    return live && { lastSeq: live.state.last_seq, live: true };
  }
}

function rebuild(item: Item): void {
  const { found, behaviour, definition } = item;
  if (!found) return;
  const target = targetOf(inputsOf(item, found.account));
  Object.assign(item, {
    action: "replace",
    writes: true,
    target,
    fields: newFields(behaviour, definition, target.config),
  });
}

function bringBack(item: Item, candidate: Candidate, at: number): void {
  keepOthersFields(item, normalOf(item.behaviour, candidate.contents.config));
  Object.assign(item, { restoring: { ...candidate, at }, carried: "restore", missing: undefined });
}

/** What is left to others comes back as they had set it. */
export function keepOthersFields({ behaviour, definition, target }: Item, saved: Config): void {
  if (!target) return;
  for (const key of [...definition.ignore, ...behaviour.leftToPeople.filter((each) => !(each in definition.named))]) {
    if (saved[key] === undefined) delete target.config[key];
    else target.config[key] = saved[key];
  }
}
