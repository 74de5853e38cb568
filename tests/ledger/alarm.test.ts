// A ledger that explained everything away would pass on any code. Here a plain client does the harm.
import { afterAll, expect, test } from "vitest";
import { startNats } from "../support/nats.ts";
import { Ledger } from "./ledger.ts";
import { Observer } from "./observe.ts";
import { Publishers } from "./publishers.ts";
import { Workers } from "./workers.ts";

const nats = await startNats({ accounts: 8 });
afterAll(() => nats.close());

const inA = { stream: "A" };
const trim = (said = {}, address = "stream/A", discarded = 10) => ({
  address,
  action: "update",
  fields: [],
  hazards: [{ code: "data-loss", affects: ["stored"], messages: 10, ...said }],
  step: { status: "succeeded", discarded },
});

test.for([
  { when: "no hazard", changes: [], finds: ["lost"] },
  { when: "a hazard on another stream", changes: [trim({}, "stream/B")], finds: ["lost"] },
  { when: "a hazard about a position", changes: [trim({ affects: ["position"] })], finds: ["lost"] },
  { when: "a hazard, but protection", changes: [trim()], protect: ["A"], finds: ["lost while protected"] },
  { when: "a hazard that counts nine", changes: [trim({ messages: 9 })], finds: ["count too low"] },
  { when: "a run that reports nine", changes: [trim({}, "stream/A", 9)], finds: ["discarded too low"] },
  { when: "a copy's step that reports nine", changes: [trim(inA, "stream/B", 9)], finds: ["discarded too low"] },
  { when: "a copy's step that reports nothing", changes: [{ ...trim(inA, "stream/B"), step: {} }], finds: [] },
  { when: "a true hazard", changes: [trim()], finds: [] },
])("a lower limit that takes ten messages, with $when", async ({ changes, protect = [], finds }) => {
  const account = await nats.account();
  const accounts = { default: account };
  const config = { name: "A", subjects: ["a.*"] };
  const found = [];
  const ledger = new Ledger(new Workers(1, accounts), (kind) => found.push(kind));
  const observer = new Observer(accounts, { restarts: 0, calm: async () => {} });
  const publishers = new Publishers(1, accounts, (sent, seq) => ledger.acknowledge(sent, seq));
  await publishers.stop();
  let before = await observer.look();
  const close = async (changes) => {
    const [after, protectedSlots] = [await observer.look(), new Set(protect)];
    const period = { before, after, changes, protectedSlots, quiet: true, plannedAt: 0, lastSeen: new Map() };
    ledger.close(period, publishers.sent);
    before = after;
  };

  await account.request("STREAM.CREATE.A", config);
  publishers.follow(await observer.look());
  await publishers.fill();
  await close([]);
  await account.request("STREAM.UPDATE.A", { ...config, max_msgs: publishers.acknowledged - 10 });
  await close(changes);
  expect(found).toEqual(finds);
});
