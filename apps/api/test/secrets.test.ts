import { expect, test } from "vitest";
import { samePerson } from "../src/access/actor.ts";
import { SecretBox } from "../src/platform/secret-box.ts";

const box = new SecretBox(Buffer.alloc(32, 1));

test("a secret opens only unchanged, with its key and its context", () => {
  const sealed = box.seal("pässword", "acme/default");
  expect(box.open(sealed, "acme/default")).toBe("pässword");
  expect(box.seal("pässword", "acme/default")).not.toBe(sealed);
  expect(() => box.open(sealed, "globex/default")).toThrow();
  expect(() => box.open(sealed.slice(0, -4), "acme/default")).toThrow();
  expect(() => new SecretBox(Buffer.alloc(32, 2)).open(sealed, "acme/default")).toThrow();
});

test("a secret in the first stored format still opens", () => {
  expect(box.open("v1:2mWvopX-sBoVggQb7eQqTJajdi4G1jWqf7EG6Aw3JSOSdkFzBg", "acme/default")).toBe("pässword");
});

test.each([
  ["user:1", "user:1", true],
  ["user:1", "user:2", false],
  ["token:1", "token:2", false],
  ["admin", "token:1", true],
  ["token:1", "admin", false],
  ["admin", "user:1", false],
])("a plan by %s, approved by %s, is by the same person: %s", (author, approver, same) => {
  expect(samePerson({ person: author }, { person: approver })).toBe(same);
});
