import { expect } from "vitest";
import { consumer, kv, S, stream } from "../support/define.ts";
import type { Case } from "../support/runner.ts";

const protect = { protect: true };
const once = { protect: "once" };
const LOSS = "data-loss:stream/S";
const BLOCKED = { blockers: ["protected:stream/S"], hazards: "any" as const };
const override = (address, body) => ({ overrides: { [address]: body } });
const overridesAre = (wanted) => async (scene) => expect((await scene.read()).overrides).toEqual(wanted);

export const protectionCases: Case[] = [
  {
    name: "it blocks a lower limit, a replaced parent and offboarding, but no harmless change",
    steps: [
      { resources: [S({}, protect), stream("P"), consumer("P.c", {}, protect)] },
      { resources: [S({ description: "fine" }, protect), stream("P"), consumer("P.c", { ack_wait: "1m" }, protect)] },
      { resources: [S({ max_msgs: 9 }, protect), stream("P"), consumer("P.c", {}, protect)], ...BLOCKED },
      {
        resources: [S({}, protect), stream("P", { storage: "memory" }), consumer("P.c", {}, protect)],
        blockers: ["protected:consumer/P.c"],
        hazards: "any",
      },
      { mode: "destroy", blockers: ["protected:stream/S", "protected:consumer/P.c"], hazards: "any" },
      { mode: "destroy", only: ["stream/P"], blockers: ["protected:consumer/P.c"], hazards: "any" },
      {
        mode: "forget",
        hazards: ["unprotect:stream/S", "unprotect:consumer/P.c"],
        live: { "stream/S": { name: "S" } },
      },
    ],
  },
  {
    name: "ending it is a hazard, also in the plan that uses the freedom",
    steps: [
      { resources: [S({}, protect), stream("B", {}, protect)] },
      {
        resources: [S(), stream("B", { max_msgs: 1 }, { protect: false })],
        changes: { "stream/S": "update protect", "stream/B": "update protect max_msgs" },
        hazards: ["unprotect:stream/S", "unprotect:stream/B", "data-loss:stream/B"],
      },
    ],
  },
  {
    name: "an override goes with its resource, so a namesake starts protected",
    steps: [
      { resources: [S({}, protect)] },
      {
        tenant: override("stream/S", { protect: false, labels: { kept: "yes" } }),
        resources: [],
        hazards: [LOSS, "unprotect:stream/S"],
        check: overridesAre({ "stream/S": { labels: { kept: "yes" } } }),
      },
      { changes: {}, warns: ["override-unmatched"] },
      { resources: [S({}, protect)] },
      { resources: [], ...BLOCKED },
    ],
  },
  {
    name: "once lasts until the run that changes the resource",
    steps: [
      { resources: [S({}, protect)] },
      {
        tenant: override("stream/S", { protect: "once" }),
        resources: [S({}, protect), stream("OTHER")],
        changes: { "stream/OTHER": "create" },
        check: overridesAre({ "stream/S": { protect: "once" } }),
      },
      { resources: [S({ max_msgs: 9 }, protect), stream("OTHER")], hazards: [LOSS], check: overridesAre({}) },
      { resources: [S({ max_msgs: 8 }, protect), stream("OTHER")], ...BLOCKED },
    ],
  },
  {
    name: "protection that an override gave comes back after once",
    steps: [
      { tenant: override("stream/S", protect), resources: [S()] },
      {
        given: (scene) => scene.patch(override("stream/S", once)),
        resources: [S({ max_msgs: 9 })],
        hazards: [LOSS],
        check: overridesAre({ "stream/S": protect }),
      },
      { resources: [S({ max_msgs: 8 })], ...BLOCKED },
      {
        tenant: override("stream/S", once),
        resources: [S({ max_msgs: 8 })],
        hazards: [LOSS],
        check: overridesAre({ "stream/S": protect }),
      },
      {
        given: (scene) => scene.patch(override("stream/S", once)),
        resources: [stream("T", { name: "S", subjects: ["s.>"], max_msgs: 7 })],
        hazards: ["data-loss:stream/T"],
        check: overridesAre({ "stream/T": protect }),
      },
      { tenant: override("stream/T", once), resources: [], hazards: "any", check: overridesAre({}) },
    ],
  },
  {
    name: "protection comes back after once, where two other changes used it",
    steps: () => {
      const queue = S({ retention: "interest" });
      const readers = [consumer("S.a", { filter_subject: "s.a" }), consumer("S.b", { filter_subject: "s.b" })];
      return [
        { tenant: override("stream/S", protect), resources: [queue, ...readers] },
        {
          tenant: override("stream/S", once),
          resources: [queue],
          hazards: ["data-loss:consumer/S.a", "data-loss:consumer/S.b"],
          check: overridesAre({ "stream/S": protect }),
        },
      ];
    },
  },
  {
    name: "an override that replaces once is not followed by the earlier one",
    steps: [
      { tenant: override("stream/S", protect), resources: [S()] },
      {
        async given(scene) {
          for (const protect of ["once", false]) await scene.patch(override("stream/S", { protect }));
        },
        resources: [S({ max_msgs: 9 })],
        hazards: [LOSS, "unprotect:stream/S"],
        check: overridesAre({ "stream/S": { protect: false } }),
      },
    ],
  },
  {
    name: "an override protects against the definition, and follows a move",
    steps: [
      { tenant: override("stream/S", protect), resources: [S({}, { protect: false })] },
      { resources: [], ...BLOCKED, says: /the tenant's override/ },
      { resources: [stream("T", { name: "S", subjects: ["s.>"] })], check: overridesAre({ "stream/T": protect }) },
      { resources: [], blockers: ["protected:stream/T"], hazards: "any" },
    ],
  },
  {
    name: "a default covers consumers only where stored messages would go",
    steps: () => {
      const streams = [S(), stream("I", { retention: "interest" })];
      return [
        { tenant: { defaultProtect: true }, resources: [...streams, consumer("S.c"), consumer("I.c")] },
        { resources: [...streams, consumer("I.c")], hazards: ["data-loss:consumer/S.c"] },
        {
          given: (scene) => scene.publish("I"),
          resources: streams,
          blockers: ["protected:consumer/I.c"],
          hazards: "any",
        },
        { resources: [...streams, consumer("I.c"), kv("b", {}, { protect: false })], hazards: ["unprotect:kv/b"] },
      ];
    },
  },
  {
    name: "a protected work queue is not drained by a new copy",
    steps: [
      { resources: [S({ retention: "workqueue" }, protect)] },
      {
        resources: [S({ retention: "workqueue" }, protect), stream("COPY", { mirror: { name: "S" } })],
        blockers: ["protected:stream/COPY"],
        hazards: "any",
      },
    ],
  },
  {
    name: "a kept expression reads today's variables, then its old defaults, and protects when it fails",
    steps: () => {
      const main = (rule) => ({ main: { variables: { tier: "free" }, resources: [S({}, { protect: rule })] } });
      return [
        { tenant: { variables: { tier: "gold", keep: true } }, manifests: main('${vars.tier == "gold" && vars.keep}') },
        { manifests: { main: null }, ...BLOCKED, says: /as it was last applied/ },
        { manifests: { main: null }, tenant: { variables: { keep: null } }, ...BLOCKED },
        { manifests: { main: null }, tenant: { variables: { tier: null } }, hazards: [LOSS, "unprotect:stream/S"] },
      ];
    },
  },
  {
    name: "a kept expression has the defaults that its document had last",
    steps: () => {
      const main = (paid) => ({
        main: { variables: { paid }, resources: [S({}, { protect: "${vars.paid || vars.trial}" })] },
      });
      return [
        { tenant: { variables: { trial: true } }, manifests: main(false) },
        { manifests: main(true) },
        { manifests: { main: null }, tenant: { variables: { trial: false } }, ...BLOCKED },
      ];
    },
  },
];
