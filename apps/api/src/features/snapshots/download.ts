// A snapshot as the two files that `nats stream restore` reads.

import { Readable } from "node:stream";
import { backupFileSchema, problemSchema } from "@headgate/shared";
import { z } from "zod";
import { audit } from "../../access/index.ts";
import { type Api, idParams, Problem, routeGroup } from "../../http/index.ts";
import { contentsOf, findRestorable, SnapshotFailure } from "../../snapshots/index.ts";
import type { Services } from "../../state/index.ts";

const attachment = (name: string) => `attachment; filename="${name}"`;

export function downloadRoutes(api: Api, { platform: { db }, snapshots }: Services): void {
  const routes = routeGroup(api, "Snapshots");

  routes.get("/snapshots/:id/backup.json", {
    access: "admin",
    ownManifests: true,
    operationId: "getSnapshotBackupFile",
    summary: "Download a snapshot's config and state, for nats stream restore",
    params: idParams,
    response: { 200: backupFileSchema },
    async handler({ actor, params }, reply) {
      const { config, state } = contentsOf((await findRestorable(db, actor, params.id)).row);
      reply.header("content-disposition", attachment("backup.json"));
      return { config, state } as never;
    },
  });

  routes.get("/snapshots/:id/archive", {
    access: "admin",
    ownManifests: true,
    operationId: "downloadSnapshot",
    summary: "Download a snapshot's messages and consumers, for nats stream restore",
    description: "It is not encrypted. Save it as stream.tar.s2, beside backup.json.",
    produces: ["application/octet-stream"],
    params: idParams,
    response: { 200: z.string(), 409: problemSchema.describe("snapshot-damaged or snapshot-store.") },
    async handler({ actor, params: { id } }, reply) {
      const { row, slug } = await findRestorable(db, actor, id);
      // Once the answer has begun, a fault could only cut it short.
      await snapshots.examine(row).catch((error) => {
        throw error instanceof SnapshotFailure ? new Problem(409, error.code, error.message) : error;
      });
      await audit(db, {
        actor,
        action: "snapshot.download",
        tenant: slug,
        target: `snapshot/${id}`,
        detail: row.address,
      });
      const archive = Readable.from(
        snapshots.read(row, () => {}),
        { objectMode: false },
      );
      return reply
        .type("application/octet-stream")
        .headers({ "content-disposition": attachment("stream.tar.s2"), "content-length": String(row.size) })
        .send(archive as never);
    },
  });
}
