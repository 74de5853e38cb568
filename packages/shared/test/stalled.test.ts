import { expect, test } from "vitest";
import { stalledCopiesOf } from "../src/index.ts";

const external = { api: "JS.other.API" };

test.each([
  ["seconds old", 3, { external, active: -1 }, []],
  ["never in touch", 30, { external, active: -1 }, [/never been in touch/]],
  ["idle", 600, { external, active: 2e9 }, []],
  ["long silent", 600, { external, active: 90e9 }, [/over a minute/]],
  ["refused", 30, { external, active: -1, error: { description: "stream not found" } }, [/stream not found/]],
])("a mirror that is %s", (_, seconds, status, said) => {
  const [created, ts] = [0, seconds * 1000].map((time) => new Date(time).toISOString());
  const stalled = stalledCopiesOf({ config: {}, state: {}, created, ts, mirror: { name: "O", ...status } });
  expect(stalled).toEqual(said.map((pattern) => ({ origin: "O", detail: expect.stringMatching(pattern) })));
});
