import { expect, test } from "vitest";
import { mostExpiredIn } from "../src/index.ts";

const minute = (count: number) => new Date(count * 60_000).toISOString();
/** Sequences 101 to 400, ten a minute, which are kept for an hour. */
const contents = {
  config: { max_age: 3600e9 },
  state: { messages: 300, first_seq: 101, first_ts: minute(0), last_ts: minute(30) },
  ages: [1, 2, 3].map((third) => [third * 100, minute(third * 10), 100 + third * 100]),
};

test.each([
  [59, 0],
  [61, 99],
  [75, 199],
  [91, 300],
])("at minute %i, a copy may lack %i messages", (now, most) => {
  expect(mostExpiredIn(contents, now * 60_000)).toBe(most);
});
