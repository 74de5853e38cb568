import fc from "fast-check";
import { expect, test } from "vitest";
import { addressOf, Outage } from "../src/index.ts";
import { Model } from "./support/model.ts";
import { holds, one, resolved, resources, shuffled } from "./support/tenants.ts";

const defining = (list, tenant = {}) => resolved({ manifests: { main: { resources: list } }, tenant });
const writesOf = ({ steps }) => steps.flatMap(({ address, writes }) => writes.map((write) => ({ address, ...write })));
const unprotected = (list) => list.map(({ protect: _, ...rest }) => rest);

function applied(list) {
  const model = new Model();
  const first = model.plan(defining(list));
  expect(first.blockers).toEqual([]);
  model.apply(first);
  return model;
}

function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const item of value instanceof Map ? value.values() : Object.values(value)) frozen(item);
  return Object.freeze(value);
}

test("a chain of plans writes in an order that a server takes, and each leaves nothing to do", () => {
  const outcomes = new Set();
  holds(fc.array(resources.map(unprotected), { minLength: 2, maxLength: 4 }), (chain) => {
    const model = new Model();
    for (const list of chain) {
      const result = model.plan(defining(list));
      for (const { action } of result.changes) outcomes.add(action);
      // What was kept is in the way of a namesake, or of whoever wants its subject.
      for (const { code } of result.blockers) expect(["exists", "conflict"]).toContain(code);
      if (result.blockers.length > 0) continue;
      model.apply(result);
      expect(model.plan(defining(list))).toMatchObject({ changes: [], blockers: [], steps: [] });
    }
  });
  expect([...outcomes].sort()).toEqual(["create", "delete", "forget", "import", "replace", "update"]);
});

test("a plan changes nothing that it is given, and does not depend on the order of the resources", () =>
  holds(
    resources,
    resources.chain((list) => fc.tuple(fc.constant(list), shuffled(list))),
    (before, [after, reordered]) => {
      const model = frozen(applied(before));
      const [a, b] = [after, reordered].map((list) => model.plan(frozen(defining(list))));
      expect([b.changes, b.steps]).toEqual([a.changes, a.steps]);
      const unplaced = ({ blockers }) => new Set(blockers.map(({ pointer: _, ...blocker }) => blocker));
      expect(unplaced(b)).toEqual(unplaced(a));
    },
  ));

test("every write is a listed change, and every delete or lower limit has its hazard", () =>
  holds(resources, resources, (before, after) => {
    const model = applied(before);
    const result = model.plan(defining(after));
    for (const { address, op, stream, consumer, body } of writesOf(result)) {
      const change = result.changes.find((each) => (each.parent ?? each.address) === address);
      expect(change, address).toBeDefined();
      const was = model.streams.get(stream)?.config;
      const lowers = (key) => op === "update" && !consumer && body[key] < (was[key] ?? Infinity);
      if (op === "delete" || ["max_msgs", "max_age", "max_msgs_per_subject"].some(lowers))
        expect(change.hazards.map(({ code }) => code)).toContain("data-loss");
    }
  }));

test("what is protected now, or was when its definition went, loses nothing unless an override frees it", () => {
  let blocked = 0;
  holds(resources, resources, (before, after) => {
    const model = applied(before);
    const rule = new Map([...before, ...after].map((each) => [addressOf(each), each.protect]));
    const { changes, blockers } = model.plan(defining(after));
    const losing = changes.filter(({ hazards }) => hazards.some(({ code }) => code === "data-loss"));
    const guarded = losing.map(({ address }) => address).filter((address) => rule.get(address));
    const protectedIn = (found) => found.filter(({ code }) => code === "protected").map(({ address }) => address);
    expect(protectedIn(blockers)).toEqual(guarded);

    const overrides = Object.fromEntries(guarded.slice(1).map((address) => [address, { protect: "once" }]));
    expect(protectedIn(model.plan(defining(after, { overrides })).blockers)).toEqual(guarded.slice(0, 1));
    blocked += guarded.length;
  });
  expect(blocked).toBeGreaterThan(5);
});

test("a question without an answer blocks the plan, or leaves it as it would have been", () => {
  const ASKS = ["streams", "stream", "consumers", "consumer", "account", "subjects", "older"];
  holds(resources, resources, one(...ASKS), one("unreachable", "unauthorized"), (before, after, silent, code) => {
    fc.pre(before.length > 0);
    const model = applied(unprotected(before));
    const wanted = defining(unprotected(after));
    const outage = new Outage(code, "No answer.", true);
    const result = model.plan(wanted, {}, (question) => (question.ask === silent ? outage : model.answer(question)));
    const whole = model.plan(wanted);
    if (!result.blockers.some((blocker) => blocker.code === code)) expect(result).toEqual(whole);
    const actions = new Map(whole.changes.map(({ address, action }) => [address, action]));
    for (const { address, action } of result.changes) {
      const isKept = action === "forget" && model.records.get(address).definition.onRemove === "keep";
      if (!isKept) expect(action, address).toBe(actions.get(address));
    }
  });
});

test("an expression that fails blocks the plan, and takes nothing away", () =>
  holds(resources, fc.nat(), one("name", "when", "forEach", "config", "labels"), (list, pick, key) => {
    const at = pick % list.length;
    fc.pre(list.length > 0 && list[at].kind !== "source");
    const broken = list.with(at, { ...list[at], [key]: "${vars.missing}" });
    const { blockers, changes } = applied(list).plan(defining(broken));
    expect(blockers).toContainEqual(expect.objectContaining({ code: "invalid", pointer: `/resources/${at}/${key}` }));
    expect(changes).toEqual([]);
  }));

test("only keeps to its address and what depends on it", () =>
  holds(resources, resources, one("A", "B", "C"), (before, after, name) => {
    const model = applied(before);
    const within = ({ address }) => address === `stream/${name}` || address === `consumer/${name}.c`;
    const actions = (changes) => changes.map(({ address, action }) => [address, action]);
    const { changes } = model.plan(defining(after), { only: [`stream/${name}`] });
    expect(actions(changes)).toEqual(actions(model.plan(defining(after)).changes.filter(within)));
  }));

test("forgetting asks no server, and writes nothing", () =>
  holds(resources, (list) => {
    const model = applied(list);
    const result = model.plan(defining([]), { mode: "forget" }, () => expect.unreachable());
    expect(writesOf(result)).toEqual([]);
    model.apply(result);
    expect(model.records.size).toBe(0);
  }));
