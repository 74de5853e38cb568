import { expect, test } from "vitest";
import { Scene } from "../../engine/support/scene.ts";
import { type Headgate, ok } from "../../support/headgate.ts";
import { type TestNats, until } from "../../support/nats.ts";
import { newToken } from "../../support/people.ts";
import {
  billing,
  contentOf,
  define,
  expectContent,
  fill,
  lossOf,
  ORDERS,
  orders,
  planOf,
  planRestore,
  restore,
  snapshotsOf,
  takeSnapshot,
} from "./data.ts";

/** A store, as someone who has the disk or the bucket sees it. */
export interface Shelf {
  names(): Promise<string[]>;
  read(name: string): Promise<Buffer>;
  write(name: string, bytes: Buffer): Promise<unknown>;
  remove(name: string): Promise<unknown>;
}

const FRAME = 512 * 1024 + 16;
const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);

const DAMAGES: Record<string, (bytes: Buffer, another: Buffer) => Buffer | undefined> = {
  "a changed first byte": (bytes) => flipped(bytes, 0),
  "a changed last byte": (bytes) => flipped(bytes, bytes.length - 1),
  "a missing last byte": (bytes) => bytes.subarray(0, -1),
  "a cut between frames": (bytes) => bytes.subarray(0, FRAME),
  "swapped frames": (bytes) =>
    Buffer.concat([bytes.subarray(FRAME, 2 * FRAME), bytes.subarray(0, FRAME), bytes.subarray(2 * FRAME)]),
  "a byte too many": (bytes) => Buffer.concat([bytes, Buffer.of(0)]),
  "no bytes": () => Buffer.alloc(0),
  "another snapshot's bytes": (_, another) => another,
  "no object": () => undefined,
};

/** What holds for every kind of store. The last case restarts `headgate`. */
export function storeCases(nats: TestNats, headgate: Headgate, shelf: Shelf) {
  const objectOf = async (id) => (await shelf.names()).find((name) => name.startsWith(id));

  async function stocked(messages = 3, size = 0) {
    const scene = await Scene.open(nats, undefined, headgate);
    await define(scene, [orders(), billing()]);
    await fill(scene.account, messages, size);
    return scene;
  }

  test("a stream of several parts is stored encrypted, and comes back", async () => {
    const scene = await stocked(13, 900_000);
    await scene.ack("ORDERS.billing", 2);
    const content = await contentOf(scene.account);
    const { steps } = await define(scene, []);
    const [{ id, storedBytes }] = await snapshotsOf(scene);
    const stored = await shelf.read(await objectOf(id));
    expect(stored.length).toBe(storedBytes);
    // Random bytes pass through the server's compression unchanged.
    expect(stored.includes(Buffer.from(content.messages[5].data, "base64").subarray(1000, 1032))).toBe(false);
    await restore(scene, steps[0].snapshotId);
    await expectContent(scene.account, content);
  });

  test("a damaged snapshot is refused before a stream or a document changes", async () => {
    const scene = await stocked(3, 400_000);
    const [{ id }, twin] = [await takeSnapshot(scene), await takeSnapshot(scene)];
    await define(scene, [orders({ max_msgs: 100 }), billing()]);
    await fill(scene.account, 1);
    const name = await objectOf(id);
    const [whole, another] = [await shelf.read(name), await shelf.read(await objectOf(twin.id))];
    const look = async () => [(await scene.info(ORDERS)).created, await scene.config(ORDERS), await scene.read()];
    const before = await look();

    for (const [damage, spoil] of Object.entries(DAMAGES)) {
      const bytes = spoil(whole, another);
      await (bytes ? shelf.write(name, bytes) : shelf.remove(name));
      const { body } = await scene.apply(await planRestore(scene, id));
      expect(body.run?.error, damage).toMatchObject({ code: "snapshot-damaged" });
      expect(await look(), damage).toEqual(before);
    }
    await scene.holds("ORDERS", 4);
    await shelf.write(name, whole);
    await restore(scene, id);
    await scene.holds("ORDERS", 3);
  });

  test("a snapshot goes on request, which outdates a plan to restore it", async () => {
    const scene = await stocked();
    const [gone, kept] = [await takeSnapshot(scene), await takeSnapshot(scene)];
    const plan = await planRestore(scene, gone.id);
    await ok(scene.api.delete(`/snapshots/${gone.id}`));
    await until(async () => !(await objectOf(gone.id)), "the object to go");
    expect(await objectOf(kept.id)).toBeDefined();
    expect(await snapshotsOf(scene)).toMatchObject([{ id: kept.id }]);
    expect((await scene.api.post(`/snapshots/${gone.id}/restore`, {})).status).toBe(404);
    expect((await scene.apply(plan)).body.code).toBe("plan-stale");
    await scene.holds("ORDERS", 3);
  });

  test("snapshots outlive their tenant for admins of all tenants alone, and no namesake gets them", async () => {
    const [scene, heir] = [await stocked(), await Scene.open(nats, undefined, headgate)];
    const content = await contentOf(scene.account);
    const [{ snapshotId: id }] = (await define(scene, [])).steps;
    await ok(scene.api.delete(scene.path));
    await ok(scene.api.put(scene.path, {}));
    expect(await snapshotsOf(scene)).toEqual([]);
    for (const scope of [{ role: "admin", tenants: [scene.slug] }, { role: "operator" }]) {
      const { api } = await newToken(headgate, scope);
      const answers = [
        api.get(`/snapshots/${id}`),
        api.delete(`/snapshots/${id}`),
        api.get("/deleted-tenants/snapshots"),
      ];
      for (const { status } of await Promise.all(answers)) expect([403, 404]).toContain(status);
    }
    expect((await scene.api.post(`/snapshots/${id}/restore`)).body.code).toBe("tenant-deleted");

    // The sweep that takes what was erased has passed over what was kept.
    const erased = await stocked();
    const [{ snapshotId: erasedId }] = (await define(erased, [])).steps;
    await ok(scene.api.delete(`${erased.path}?snapshots=erase`));
    await until(async () => !(await objectOf(erasedId)), "the object to go");
    const { items } = await ok(scene.api.get("/deleted-tenants/snapshots"));
    expect(items).toMatchObject([{ id, tenant: scene.slug, tenantDeleted: true, messages: 3 }]);

    await ok(scene.api.post(`/snapshots/${id}/assign`, { tenant: heir.slug }));
    expect((await scene.api.post(`/snapshots/${id}/assign`, { tenant: scene.slug })).status).toBe(409);
    await restore(heir, id);
    await expectContent(heir.account, content);
  });

  test("snapshot: false erases", async () => {
    const scene = await stocked();
    const names = await shelf.names();
    const plan = await planOf(scene, []);
    expect(lossOf(plan)).toMatchObject({ messages: 3, recoverable: true });
    const { steps } = await ok(scene.apply(plan, { snapshot: false }));
    expect(steps[0].snapshotId).toBeUndefined();
    expect(await scene.info(ORDERS)).toBeNull();
    expect(names).toEqual(expect.arrayContaining(await shelf.names()));
  });

  test("a snapshot expires by the setting that it was taken under, and outlives a restart", async () => {
    const scene = await stocked();
    const lasting = await takeSnapshot(scene);
    expect(Date.parse(lasting.expiresAt) - Date.parse(lasting.createdAt)).toBeCloseTo(7 * 86_400_000, -6);
    await headgate.restart({ HEADGATE_SNAPSHOT_TTL: "1s" });
    const [{ snapshotId: id }] = (await define(scene, [])).steps;
    const gone = await stocked();
    const [{ snapshotId: leftBehind }] = (await define(gone, [])).steps;
    await ok(gone.api.delete(gone.path));
    for (const each of [id, leftBehind]) await until(async () => !(await objectOf(each)), "the object to go");
    expect(await snapshotsOf(scene)).toMatchObject([{ id: lasting.id }]);
    await restore(scene, lasting.id);
    await scene.holds("ORDERS", 3);
  });
}
