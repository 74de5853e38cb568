// Decisions only: nothing here opens a socket or asks a name server.
import { expect, test } from "vitest";
import { parseAllowList, refusal, resolveAllowed } from "../src/nats/allow-list.ts";
import { serversToDial } from "../src/nats/profile.ts";

test.each([
  [[], "nats.example", "192.0.2.1", true],
  [[], "localhost", "::1", true],
  [[], "nats.example", "169.254.10.20", false],
  [[], "nats.example", "::ffff:169.254.10.20", false],
  [[], "nats.example", "fe80::1", false],
  [["*"], "nats.example", "169.254.10.20", false],
  [["0.0.0.0/0"], "nats.example", "169.254.10.20", false],
  [["169.254.10.20"], "nats.example", "169.254.10.20", true],
  [["169.254.10.20"], "nats.example", "169.254.10.21", false],
  [["10.0.0.0/8"], "nats.example", "10.1.2.3", true],
  [["10.0.0.0/8"], "nats.example", "::ffff:10.1.2.3", true],
  [["10.0.0.0/8"], "nats.example", "192.0.2.1", false],
  [["10.0.0.0/8"], "nats.example", "2001:db8::1", false],
  [["2001:db8::/32"], "nats.example", "2001:db8::1", true],
  [["*.Example.com"], "nats.example.com.", "192.0.2.1", true],
  [["*.example.com"], "nats.example.com.example.net", "192.0.2.1", false],
  [["10.*"], "10.example.net", "192.0.2.1", false],
])("with the list %j, %s at %s is allowed: %s", (entries, host, address, allowed) => {
  expect(refusal(parseAllowList(entries), host, address) === undefined).toBe(allowed);
});

test.each(["10.0.0.0/33", "nats://host", "host:4222"])("the entry %s is refused", (entry) => {
  expect(() => parseAllowList([entry])).toThrow(`HEADGATE_ALLOW_HOSTS holds "${entry}"`);
});

test("a name gives only its allowed addresses, or the reason why there is none", async () => {
  const resolving = (addresses) => resolveAllowed("nats.example", parseAllowList(["10.0.0.0/8"]), addresses);
  expect(await resolving(async () => ["192.0.2.1", "10.0.0.1"])).toEqual(["10.0.0.1"]);
  await expect(resolving(async () => ["192.0.2.1"])).rejects.toMatchObject({ code: "not-allowed" });
  await expect(resolving(() => Promise.reject(new Error("ENOTFOUND")))).rejects.toMatchObject({ code: "dns" });
});

test.each([
  ["own.example", true],
  ["tls://OWN.example:4222", true],
  ["own.example:4223", false],
  ["nats://a.internal:1", true],
  ["nats://a.internal.example", false],
  ["nats://login@a.internal", false],
  ["one.example:5000", true],
  ["one.example:5001", false],
  ["[2001:db8::1]:4222", true],
])("a profile may dial %s: %s", (server, allowed) => {
  const allowServers = ["*.internal", "one.example:5000", "[2001:db8::1]"];
  const profile = { name: "own", settings: { servers: ["nats://own.example:4222"], allowServers } };
  const choose = () => serversToDial(profile, [server]);
  if (allowed) expect(choose()).toHaveLength(1);
  else expect(choose).toThrow("may not dial");
});
