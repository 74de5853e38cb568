import { Scene } from "../../engine/support/scene.ts";
import { startWiretap } from "../../faults/wiretap.ts";
import type { TestNats } from "../../support/nats.ts";
import { define } from "./data.ts";

/** A tenant that has these resources, and reaches its server through a wiretap. */
export async function tapped(nats: TestNats, resources, onTestFinished) {
  const [scene, wiretap] = [await Scene.open(nats), await startWiretap(nats)];
  onTestFinished(wiretap.close);
  await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
  await define(scene, resources);
  return { scene, wiretap };
}
