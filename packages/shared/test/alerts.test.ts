import { expect, test } from "vitest";
import { parseManifest, parseSettings, parseTenant } from "../src/index.ts";
import { resolved } from "./support/tenants.ts";

test("the tenant's alerts lie over the settings', and an override's over the resource's", () => {
  const { defaultAlerts, desired, errors } = resolved({
    settings: { defaultAlerts: { fill: 0.5, lag: 7, "copy-stalled": false }, variables: { most: 3 } },
    tenant: { defaultAlerts: { lag: false }, overrides: { "stream/S": { alerts: { lag: "${vars.most}" } } } },
    manifests: { main: "resources:\n  - { kind: stream, name: S, alerts: { fill: 0.90, lag: false } }" },
  });
  expect(errors).toEqual([]);
  expect(defaultAlerts).toEqual({
    fill: 0.5,
    lag: 7,
    "near-limit": true,
    "consumer-lag": false,
    "copy-stalled": false,
  });
  expect(desired.get("stream/S").alerts).toEqual({ fill: 0.9, lag: 3, "near-limit": true, "consumer-lag": true });
});

test("alerts are no part of a definition, so changing them changes nothing on a server", () => {
  const definitionWith = (alerts) =>
    resolved({ manifests: { main: { resources: [{ kind: "kv", name: "k", alerts }] } } }).desired.get("kv/k")
      .definition;
  expect(definitionWith(false)).toEqual(definitionWith({ fill: 1 }));
});

test.each([
  [{ fill: 80 }, "/fill", /share above 0 and up to 1/],
  [{ fill: 0 }, "/fill", /share above 0/],
  [{ lag: -1 }, "/lag", /whole number/],
  [{ lag: [5] }, "/lag", /whole number/],
  [{ lags: 5 }, "/lags", /"lag"/],
  [{ "consumer-stuck": "no" }, "/consumer-stuck", /true or false/],
  ["off", "", /Expected false, or a map/],
])("%j is refused where it stands", (alerts, pointer, detail) => {
  const refusal = (at) => ({ issues: [{ pointer: at + pointer, detail: expect.stringMatching(detail) }] });
  expect(parseSettings({ defaultAlerts: alerts })).toMatchObject(refusal("/defaultAlerts"));
  expect(parseTenant({ overrides: { "kv/k": { alerts } } })).toMatchObject(refusal("/overrides/kv~1k/alerts"));
  expect(parseManifest({ resources: [{ kind: "kv", name: "k", alerts }] })).toMatchObject(
    refusal("/resources/0/alerts"),
  );
});
