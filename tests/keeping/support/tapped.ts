import { Scene } from "../../engine/support/scene.ts";
import { startWiretap } from "../../faults/wiretap.ts";
import type { Reachable } from "../../support/headgate.ts";
import type { TestNats } from "../../support/nats.ts";
import { define } from "./data.ts";

/** A tenant that has these resources, and reaches its server through a wiretap. */
export async function tapped(nats: TestNats, resources, onTestFinished, headgate?: Reachable) {
  const [scene, wiretap] = [await Scene.open(nats, undefined, headgate), await startWiretap(nats)];
  onTestFinished(wiretap.close);
  await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
  await define(scene, resources);
  return { scene, wiretap };
}
