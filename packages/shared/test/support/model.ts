// A server on paper, for running the planner many times. tests/engine holds the planner against real ones.
import assert from "node:assert/strict";
import { behaviourOf, normalOf, plan, subjectsOverlap } from "../../src/index.ts";

const SERVER = { version: "2.15.0", clustered: false };
const STORED = 20;
const LIMITS = { max_memory: -1, max_storage: -1, max_streams: -1, max_consumers: -1, max_ack_pending: -1 };

export class Model {
  readonly streams = new Map();
  readonly consumers = new Map();
  readonly records = new Map();
  #made = 0;

  answer({ ask, stream, consumer }) {
    const listing = (found) => ({ found: new Map(found), silent: new Map() });
    const answers = {
      streams: () => ({ ...listing(this.streams), server: SERVER }),
      stream: () => this.streams.get(stream) ?? null,
      consumers: () => listing(this.consumers.get(stream)),
      consumer: () => this.consumers.get(stream)?.get(consumer) ?? null,
      account: () => ({ limits: LIMITS }),
      identity: () => null,
      subjects: () => ({ counts: [["a.x", STORED]], complete: true }),
      older: () => ({ messages: STORED, exact: true }),
      overflow: () => ({ messages: STORED, exact: true }),
      carrying: () => ({ messages: 0 }),
      backlog: () => ({ messages: STORED, exact: true }),
      stranded: () => ({ messages: 0, subjects: [] }),
      snapshot: () => ({}),
      restore: () => ({}),
    };
    return answers[ask]();
  }

  plan(resolved, more = {}, answer = (question) => this.answer(question)) {
    const asking = plan({ resolved, records: this.records, owner: "test/acme", ...more });
    let turn = asking.next();
    while (!turn.done) turn = asking.next(turn.value.map(answer));
    return turn.value;
  }

  /** Sends the writes in their phases, refusing what a server would, and keeps the records as a run does. */
  apply({ steps }) {
    const writes = steps.flatMap(({ kind, writes }) => writes.map((write) => ({ kind, ...write })));
    for (const write of writes.sort((a, b) => a.phase - b.phase))
      if (!["snapshot", "close", "open"].includes(write.op)) this.#write(write);
    for (const { address, from, kind, record } of steps) {
      this.records.delete(from ?? address);
      if (!record) continue;
      const { stream, consumer } = record.definition;
      const { created, config } = consumer ? this.consumers.get(stream).get(consumer) : this.streams.get(stream);
      this.records.set(address, { ...record, created, readBack: normalOf(behaviourOf(kind), config), marked: true });
    }
  }

  #write({ kind, op, stream, consumer, body }) {
    const [home, name] = consumer ? [this.consumers.get(stream), consumer] : [this.streams, stream];
    assert.ok(home, `the stream of ${name}`);
    assert.equal(home.has(name), op !== "create", `${name} before its ${op}`);
    if (op === "delete") {
      home.delete(name);
      if (!consumer) this.consumers.delete(name);
      return;
    }
    for (const [other, { config }] of this.streams) {
      const clash = body.subjects?.find((own) => config.subjects?.some((theirs) => subjectsOverlap(own, theirs)));
      assert.ok(other === name || !clash, `${name} takes ${clash} from ${other}`);
    }
    const before = home.get(name);
    for (const fixed of ["storage", "ack_policy"])
      if (before) assert.equal(body[fixed], before.config[fixed], `${fixed} of ${name}`);
    const config = behaviourOf(kind).complete(body, { ...SERVER, name });
    const created = before?.created ?? new Date(++this.#made).toISOString();
    const state = { messages: STORED, bytes: 100 * STORED, first_seq: 1, last_seq: STORED, consumer_count: 1 };
    home.set(name, { name, config, created, state, num_pending: STORED, num_ack_pending: 0 });
    if (!consumer && !before) this.consumers.set(name, new Map());
  }
}
