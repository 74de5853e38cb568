// What takes hours on a real server: flapping, ageing, thinning and forecasts.
import { expect, test } from "vitest";
import { backupLate } from "../src/health/rules/backups.ts";
import { DAY_MS, forecastOf, settle, slotFor, TIERS_OF_SAMPLES, useOf } from "../src/index.ts";

const START = Date.UTC(2030, 0, 10);
const iso = (at) => new Date(at).toISOString();
const MINUTE = 60_000;

/** Looks at one stream with one consumer, each some time after the last. */
function watcher(config = {}, consumerConfig = {}) {
  let [at, settled] = [START, { findings: [], memory: undefined }];
  const made = iso(START - 30 * DAY_MS);
  return (afterMs, state = {}, consumer = {}, created = made) => {
    at += afterMs;
    const info = {
      config: { subjects: ["a.>"], ...config },
      created,
      state: { messages: 0, bytes: 0, first_seq: 1, last_seq: 0, first_ts: iso(at), ...state },
    };
    const figures = { num_pending: 0, num_ack_pending: 0, num_redelivered: 0, ...consumer };
    const reader = {
      address: "consumer/A.c",
      path: "p\nA\nc\n",
      alerts: {},
      info: { config: consumerConfig, created: made, ...figures },
    };
    const streams = [{ address: "stream/A", path: "p\nA\n", alerts: {}, info, consumers: [reader] }];
    const facts = {
      at,
      streams,
      accounts: [],
      unread: [],
      answered: 1,
      clients: new Map(),
      credentials: [],
      backups: [],
      logins: [],
      hasRun: false,
    };
    const was = settled.memory;
    settled = settle(facts, settled.findings, was);
    const use = useOf(facts, settled.memory.readings, was?.readings);
    return { ...settled, at, use, codes: settled.findings.map(({ code }) => code) };
  };
}
const position = (deliveries, seq) => ({ consumer_seq: deliveries, stream_seq: seq });
const HELD = { messages: 100, last_seq: 100 };

test("a finding that keeps coming back stays open until it has been away for a quarter of an hour", () => {
  const look = watcher();
  const isOpen = (afterMs, backlog) => look(afterMs, {}, { num_pending: backlog }).codes.length > 0;
  const swings = [1, 2, 3, 4].flatMap(() => [isOpen(MINUTE, 20_000), isOpen(MINUTE, 0)]);
  expect(swings).toEqual([true, false, true, false, true, true, true, true]);
  expect([isOpen(14 * MINUTE, 0), isOpen(MINUTE, 0)]).toEqual([true, false]);
});

test("a suspicion asks for one early look, and a consumer that always retries something asks for no more", () => {
  const look = watcher({}, { ack_wait: 30e9 });
  const retrying = (floor) => ({
    num_ack_pending: 1,
    num_redelivered: 1,
    ack_floor: position(floor, floor),
    delivered: position(floor + 2, floor + 1),
  });
  const first = look(0, HELD, retrying(1));
  expect(first).toMatchObject({ codes: [], lookAgainAt: first.at + 35_000 });
  expect(look(35_000, HELD, retrying(50))).toMatchObject({ codes: [], lookAgainAt: undefined });
  expect(look(15 * MINUTE, HELD, retrying(50)).codes).toEqual(["consumer-stuck"]);
  // On to the next poison message: the same trouble.
  expect(look(MINUTE, HELD, retrying(51)).codes).toEqual(["consumer-stuck"]);
  expect(look(MINUTE, HELD, retrying(90)).codes).toEqual([]);
});

test("a message that was given up stops counting once the consumer has moved on", () => {
  const look = watcher({}, { max_deliver: 3 });
  const at = (floor, given) =>
    look(MINUTE, HELD, { num_redelivered: given, ack_floor: position(floor, floor), delivered: position(20, 9) }).codes;
  const stuck = ["consumer-stuck"];
  expect([at(5, 1), at(5, 1), at(6, 1), at(6, 1), at(6, 2), at(6, 2)]).toEqual([[], stuck, [], [], [], stuck]);
});

test("redeliveries of messages that the stream no longer has are no trouble", () => {
  const figures = { num_redelivered: 2, ack_floor: position(3, 3), delivered: position(9, 5) };
  const codesWith = (state) => {
    const look = watcher({ retention: "workqueue" }, { max_deliver: 3 });
    look(0, state, figures);
    return look(MINUTE, state, figures).codes;
  };
  const states = [0, 1].map((messages) => ({ messages, first_seq: 6, last_seq: 5 + messages }));
  expect([...states, { messages: 2, first_seq: 4, last_seq: 5 }].map(codesWith)).toEqual([[], [], ["consumer-stuck"]]);
});

test("a consumer at its max_ack_pending is stuck only if nobody works, reports progress or asks", () => {
  const codesWith = (figuresAt) => {
    const look = watcher({}, { max_ack_pending: 3, ack_wait: 30e9 });
    return [0, 1, 2].flatMap((nth) => look(MINUTE, HELD, { num_ack_pending: 3, ...figuresAt(nth) }).codes);
  };
  const delivered = position(3, 3);
  expect(codesWith(() => ({ delivered }))).toEqual(["consumer-stuck", "consumer-stuck"]);
  expect(codesWith((nth) => ({ delivered: position(3 + nth, 3 + nth) }))).toEqual([]);
  expect(codesWith((nth) => ({ delivered: { ...delivered, last_active: iso(START + nth) } }))).toEqual([]);
  expect(codesWith(() => ({ delivered, num_waiting: 1 }))).toEqual([]);
  expect(codesWith(() => ({ delivered, paused: true }))).toEqual([]);
});

test("a slow reader that is always handed the oldest message is overtaken, and one that keeps its distance is not", () => {
  const reading = (look, first, deliveries) =>
    look(
      MINUTE,
      { messages: 100, first_seq: first, last_seq: first + 99 },
      { num_pending: 99, delivered: position(deliveries, first) },
    );
  const [slow, steady] = [watcher({ max_msgs: 100 }), watcher({ max_msgs: 100 })];
  expect([reading(slow, 1000, 1000), reading(steady, 1000, 1000)].flatMap(({ codes }) => codes)).toEqual([]);
  expect(reading(slow, 1500, 1200).findings).toMatchObject([
    { detail: expect.stringContaining("discarded 300 messages") },
  ]);
  expect(reading(steady, 1500, 1500).codes).toEqual([]);
});

test("max_age overtakes a consumer that has been away for as long, and a deleted message overtakes none", () => {
  const gap = (awayMs) =>
    watcher({ max_age: DAY_MS * 1e6 })(
      0,
      { messages: 5, first_seq: 9, last_seq: 13 },
      { num_pending: 5, delivered: { ...position(7, 7), last_active: iso(START - awayMs) } },
    ).codes;
  expect([gap(2 * DAY_MS), gap(MINUTE)]).toEqual([["consumer-overtaken"], []]);
});

test("intake follows a stream through being restored, and through being made again", () => {
  const look = watcher();
  const state = (first, last, firstAt) => ({
    messages: last - first + 1,
    first_seq: first,
    last_seq: last,
    first_ts: iso(firstAt),
  });
  const [old, restored, remade] = [START - DAY_MS, START + 1.5 * MINUTE, START + 2.5 * MINUTE];
  const taken = [
    look(0, state(1, 500, old)),
    look(MINUTE, state(1, 510, old)),
    look(MINUTE, state(1, 513, old), {}, iso(restored)),
    look(MINUTE, state(1, 600, remade), {}, iso(remade)),
  ];
  expect(taken.map(({ use }) => use.messages)).toEqual([0, 10, 3, 600]);
});

test("a stream that was made while its server could not be read is counted from its start", () => {
  const stored = { accounts: [], credentials: [], backups: [], logins: [], clients: new Map() };
  const unread = [{ address: "connection/p", path: "p\n", alerts: {}, why: "server", detail: "" }];
  let memory = settle({ ...stored, at: START, streams: [], unread: [] }, []).memory;
  for (const minutes of [1, 2, 3])
    memory = settle({ ...stored, at: START + minutes * MINUTE, streams: [], unread }, [], memory).memory;
  const created = iso(START + 1.5 * MINUTE);
  const state = { messages: 7, bytes: 70, first_seq: 1, last_seq: 7, first_ts: created };
  const stream = { path: "p\nA\n", alerts: {}, info: { config: { subjects: ["a"] }, created, state }, consumers: [] };
  const facts = { ...stored, at: START + 4 * MINUTE, streams: [stream], unread: [], answered: 1 };
  expect(useOf(facts, settle(facts, [], memory).memory.readings, memory.readings).messages).toBe(7);
});

test("checks every few seconds for two months leave a bounded number of samples, which cover each range", () => {
  const slots = new Map();
  const end = START + 60 * DAY_MS;
  for (let [at, last] = [START, 0]; at <= end; at += 7000) {
    const slot = slotFor(at, last);
    if (!slot) continue;
    slots.set(slot.tier * 1000 + slot.slot, at);
    last = at;
  }
  expect(slots.size).toBeLessThanOrEqual(402);
  for (const { stepMs, slots: count } of TIERS_OF_SAMPLES) {
    const times = [...slots.values()].filter((at) => at > end - stepMs * count).sort();
    const gaps = times.map((at, index) => at - (times[index - 1] ?? end - stepMs * count));
    expect(Math.max(...gaps)).toBeLessThanOrEqual(stepMs + 7000);
  }
});

test("a forecast starts after the last purge, takes the nearer limit, and knows that old messages age out", () => {
  const points = [900, 100, 200, 300].map((messages, hour) => ({
    at: iso(START + hour * 60 * MINUTE),
    messages,
    bytes: messages * 10,
  }));
  const inHours = (hours) => iso(START + (3 + hours) * 60 * MINUTE);
  expect(forecastOf(points, { max_msgs: 1000, max_bytes: -1 })).toEqual({
    limit: "max_msgs",
    at: inHours(7),
    refuses: false,
  });
  expect(forecastOf(points, { max_msgs: 1000, max_bytes: 5000, discard: "new" })).toEqual({
    limit: "max_bytes",
    at: inHours(2),
    refuses: true,
  });
  expect(forecastOf(points, { max_msgs: 1000, max_age: 6 * 3600e9 })).toBeNull();
  expect(forecastOf(points.slice(0, 2), { max_msgs: 1000 })).toBeNull();
});

test("an unfinished copy is a finding once no run is at work", () => {
  const unread = [{ address: "stream/A", path: "p\nA\n", alerts: {}, why: "busy", detail: "" }];
  const codesWith = (hasRun) => {
    const facts = {
      streams: [],
      accounts: [],
      credentials: [],
      backups: [],
      logins: [],
      clients: new Map(),
      unread,
      hasRun,
    };
    const { memory } = settle({ ...facts, at: START }, []);
    return settle({ ...facts, at: START + MINUTE }, [], memory).findings.map(({ code }) => code);
  };
  expect([codesWith(true), codesWith(false)]).toEqual([[], ["unfinished-copy"]]);
});

test("a failed backup leads to a recovery only where its stream is known to be gone or unfinished", () => {
  const backups = [{ address: "stream/A", status: "failed", isLate: false, detail: "" }];
  const watched = { address: "stream/A", path: "p\nA\n", alerts: {}, detail: "" };
  const remedyWith = (more) => {
    const facts = { backups, streams: [], unread: [], answered: 1, alertsAt: () => ({}), ...more };
    return [...backupLate({ facts })][0].remedy;
  };
  const [copy, silent] = ["busy", "silent"].map((why) => ({ unread: [{ ...watched, why }] }));
  expect([{}, copy].map(remedyWith)).toEqual(["recover", "recover"]);
  expect([{ streams: [watched] }, silent, { answered: 0 }].map(remedyWith)).toEqual(["backups", "backups", "backups"]);
});
