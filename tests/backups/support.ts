import { expect } from "vitest";
import type { Scene } from "../engine/support/scene.ts";
import { ok } from "../support/headgate.ts";
import { until } from "../support/nats.ts";

export const backupsOf = async (scene: Pick<Scene, "read">) => (await scene.read("/backups")).items;

/** Makes the tenant's backups due, and gives how they stand once none is. */
export async function backUp(scene: Pick<Scene, "api" | "path" | "read">) {
  await ok(scene.api.post(`${scene.path}/backups`));
  return settled(scene);
}

export const settled = (scene: Pick<Scene, "read">) =>
  until(async () => {
    const items = await backupsOf(scene);
    return items.every(({ due }) => !due) && items;
  }, "the backups to end");

export const planRecovery = (scene: Scene, more = {}) => scene.plan({ mode: "recover", ...more });

/** Points the tenant at an empty account, as a new cluster would be. */
export async function lose(scene: Scene) {
  scene.account = await scene.nats.account();
  await scene.connect("default", scene.account.profile);
}

export const warningsOf = ({ warnings }) => warnings.map(({ code }) => code);

export async function recover(scene: Scene, more = {}) {
  const plan = await planRecovery(scene, more);
  expect(plan.blockers).toEqual([]);
  await ok(scene.apply(plan));
  return plan;
}
