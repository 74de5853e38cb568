// What a plain client finds on the servers.
import { until } from "../support/nats.ts";
import { entryKeyOf, matchesAny, slotOf } from "./names.ts";

export const ID_HEADER = "Ledger-Id";
const NO_MESSAGE = 10037;
/** What a server stores beside a message's subject, headers and body, generously. */
export const OVERHEAD = 64;

export interface Stored {
  id: string;
  seq: number;
  subject: string;
  size: number;
}

export interface StreamView {
  slot: string;
  place: string;
  // biome-ignore lint/suspicious/noExplicitAny: whatever the server sent
  config: any;
  created: string;
  lastSeq: number;
  /** With the server's own markers. */
  count: number;
  messages: Map<string, Stored>;
  /** The applications' consumers, by their first letter. */
  // biome-ignore lint/suspicious/noExplicitAny: whatever the server sent
  readers: Map<string, any>;
  consumerNames: string[];
  /** How far each consumer has acknowledged and been served, the server's own too. */
  floors: { name: string; filters: string[]; seq: number; delivered: number }[];
  /** The managed key of a bucket, in both spellings. */
  entry?: { config: { value: string; valueBase64: string } };
}

export interface View {
  from: number;
  to: number;
  /** How often NATS had been restarted. */
  restarts: number;
  all: StreamView[];
  /** By slot. A failed run may leave two streams in one. */
  streams: Map<string, StreamView>;
}

export const filtersOf = ({ filter_subject, filter_subjects }) => filter_subjects ?? [filter_subject || ">"];
export const originsOf = (config) => [config.mirror, ...(config.sources ?? [])].filter(Boolean);

/** The streams that copy `subject` from `origin`. */
export function copiesOf(view: View, origin: StreamView | undefined, subject: string) {
  const takes = ({ name, external, filter_subject, subject_transforms, consumer }) =>
    name === origin.config.name &&
    !external &&
    // One that reads through a named consumer gets nothing while that is absent.
    (!consumer || origin.consumerNames.includes(consumer.name)) &&
    matchesAny(subject_transforms?.map(({ src }) => src || ">") ?? [filter_subject || ">"], subject);
  return view.all.filter(({ place, config }) => place === origin?.place && originsOf(config).some(takes));
}

const unlessAbsent = (error) => (error.code === NO_MESSAGE ? undefined : Promise.reject(error));

function whole(answer, infos) {
  const leaderless = infos.filter(({ cluster }) => cluster && !cluster.leader).map(({ config }) => config.name);
  if (answer.missing || leaderless.length > 0) throw new Error(`No leader for ${answer.missing ?? leaderless}.`);
  return infos;
}

export class Observer {
  /** Messages do not change, so each is fetched once while its stream stays the same one. */
  readonly #fetched = new Map<string, Stored | undefined>();

  constructor(
    readonly accounts,
    readonly world: { restarts: number; calm(): Promise<unknown> },
  ) {}

  forget() {
    this.#fetched.clear();
  }

  look(): Promise<View> {
    return until(async () => {
      await this.world.calm();
      const [from, { restarts }] = [Date.now(), this.world];
      const all = (await Promise.all(Object.keys(this.accounts).map((place) => this.#place(place)))).flat();
      const streams = new Map<string, StreamView>();
      for (const one of all) {
        const other = streams.get(one.slot);
        streams.set(one.slot, other ? { ...other, messages: new Map([...other.messages, ...one.messages]) } : one);
      }
      return restarts === this.world.restarts && { from, to: Date.now(), restarts, all, streams };
    }, "the streams to answer");
  }

  async #place(place: string) {
    const list = await this.accounts[place].request("STREAM.LIST", undefined, 6000);
    return Promise.all(whole(list, list.streams ?? []).map(({ config }) => this.#stream(place, config.name)));
  }

  async #stream(place: string, name: string): Promise<StreamView> {
    const ask = (api, body?) => this.accounts[place].request(api, body, 6000);
    const info = await ask(`STREAM.INFO.${name}`, { deleted_details: true });
    const [{ config, created, state }] = whole(info, [info]);
    // While a stream moves, a server that is still catching up may answer for it.
    if (info.cluster?.replicas?.length >= config.num_replicas) throw new Error(`${name} is moving.`);
    const deleted = new Set(state.deleted);
    const numbers = Array.from({ length: state.messages && state.last_seq - state.first_seq + 1 })
      .map((_, at) => state.first_seq + at)
      .filter((seq) => !deleted.has(seq));
    let lastSeq = state.last_seq;
    let overtaken = false;

    const fetch = async (seq: number) => {
      const key = `${place} ${name} ${created} ${this.world.restarts} ${seq}`;
      // Some servers leave a gap out of their list.
      if (numbers.length === state.messages && this.#fetched.has(key)) return this.#fetched.get(key);
      const reply = await ask(`STREAM.MSG.GET.${name}`, { seq }).catch((error) => {
        if (error.code !== NO_MESSAGE) throw error;
        overtaken = true;
      });
      if (!reply) return undefined;
      const { subject, hdrs = "", data = "" } = reply.message;
      const id = new RegExp(`${ID_HEADER}: (\\S+)`).exec(atob(hdrs))?.[1];
      const size = subject.length + Math.ceil((hdrs.length + data.length) * 0.75) + OVERHEAD;
      this.#fetched.set(key, id && { id, seq, subject, size });
      return this.#fetched.get(key);
    };
    const stored = (await Promise.all(numbers.map(fetch))).filter(Boolean);
    // What pushed a message out since the listing has to be counted too.
    if (overtaken) lastSeq = (await ask(`STREAM.INFO.${name}`)).state.last_seq;

    const list = await ask(`CONSUMER.LIST.${name}`);
    const consumers = whole(list, list.consumers ?? []);
    const keyed = { last_by_subj: `$KV.${name.slice("KV_".length)}.${entryKeyOf(name)}` };
    const last = name.startsWith("KV_") && (await ask(`STREAM.MSG.GET.${name}`, keyed).catch(unlessAbsent))?.message;
    const isPut = last && !/KV-Operation|Nats-Marker/.test(atob(last.hdrs ?? ""));
    return {
      entry: isPut ? { config: { value: atob(last.data ?? ""), valueBase64: last.data } } : undefined,
      slot: slotOf(name),
      place,
      config,
      created,
      lastSeq,
      count: state.messages,
      messages: new Map(stored.map((message) => [message.id, message])),
      readers: new Map(consumers.filter((each) => /^[a-z]/.test(each.name)).map((each) => [each.name[0], each])),
      consumerNames: consumers.map((each) => each.name),
      floors: consumers.map((each) => ({
        name: each.name,
        filters: filtersOf(each.config),
        seq: each.ack_floor.stream_seq,
        delivered: each.delivered.stream_seq,
      })),
    };
  }
}
