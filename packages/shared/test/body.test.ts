import { expect, test } from "vitest";
import { formatBody } from "../src/values/index.ts";

const shown = (body, format) => formatBody({ body, data: Buffer.from(body).toString("base64") }, format);

test("JSON is indented, and nothing in it is rounded or dropped", () => {
  const { text } = shown('{"id":12345678901234567890.10,"id":[ ],"s":"a,{\\"b"}', "json");
  expect(text).toBe('{\n  "id": 12345678901234567890.10,\n  "id": [ ],\n  "s": "a,{\\"b"\n}');
  expect(shown("{oops", "json")).toMatchObject({ text: "{oops", fault: expect.stringMatching(/not JSON/) });
});

test("bytes are shown in rows of sixteen", () => {
  expect(shown(`é${"x".repeat(15)}`, "bytes").text).toMatch(/^000000 {2}c3 a9( 78){14} {2}\.\.x{14}\n000010 {2}78 +x$/);
});
