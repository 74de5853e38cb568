// Takes in what `nats stream backup` wrote: first backup.json, which makes the snapshot, and then its archive.

import { randomUUID } from "node:crypto";
import type { Readable } from "node:stream";
import {
  backupFileSchema,
  formatCount,
  metadataOf,
  problemSchema,
  SCHEMAS,
  type SnapshotContents,
  type StreamInfo,
  serverNameFault,
  snapshotSchema,
  stringifyJson,
} from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import { tenantParams } from "../../documents/tenants/index.ts";
import { type Api, created, idParams, invalidAt, Problem, routeGroup } from "../../http/index.ts";
import { BadArchive, type Inspected, inspectArchive } from "../../nats/snapshot-inspect.ts";
import { contentsOf, findSnapshot, outlineOf, SnapshotFailure, type SnapshotRow } from "../../snapshots/index.ts";
import type { Services } from "../../state/index.ts";
import { viewOfSnapshot } from "./view.ts";

/** How long a snapshot waits for its archive. */
const AWAITED_MS = 60 * 60_000;

export function uploadRoutes(api: Api, services: Services): void {
  const { platform, snapshots } = services;

  routeGroup(api, "Snapshots").post("/tenants/:slug/snapshots/uploads", {
    access: "admin",
    operationId: "beginUpload",
    summary: "Begin to upload what nats stream backup wrote",
    description: "The body is its backup.json. Then put its archive, within an hour.",
    params: tenantParams,
    body: backupFileSchema,
    response: { 201: snapshotSchema, 409: problemSchema.describe("snapshot-failed.") },
    async handler({ actor, params: { slug }, body }, reply) {
      const { id: tenantId, records, documents } = await services.stateOf(actor, slug);
      const stream = body.config.name;
      const fault = serverNameFault(stream);
      if (fault) throw invalidAt("/config/name", fault);
      if (snapshots.fault) throw new Problem(409, "snapshot-failed", snapshots.fault);
      const managed = [...records.values()].find(
        ({ definition }) => SCHEMAS[definition.kind].holdsMessages && definition.stream === stream,
      );
      const place = managed?.definition.place ?? { profile: documents.tenant.defaultConnection };
      const request = { id: randomUUID(), tenantId, author: actor.name, place, stream, records };
      const info = { config: body.config, state: body.state, created: "" } as unknown as StreamInfo;
      const { row } = outlineOf(snapshots, { ...request, cause: "upload" }, info, "");
      const saved = await platform.db.snapshot.create({
        data: { ...row, expiresAt: new Date(Date.now() + AWAITED_MS) },
      });
      return created(reply, `/snapshots/${row.id}`, viewOfSnapshot(saved, slug));
    },
  });

  // In a scope of its own, since every other body is read whole, and is text.
  void api.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", (_request, payload, done) => done(null, payload));
    routeGroup(scope as Api, "Snapshots").put("/snapshots/:id/archive", {
      access: "admin",
      operationId: "uploadSnapshot",
      summary: "Finish an upload with its archive",
      description: "The body is the file stream.tar.s2 or stream.arc.s2, as it is.",
      params: idParams,
      response: { 200: snapshotSchema, 409: problemSchema.describe("conflict or snapshot-failed.") },
      handler: ({ actor, params, body }) => receive(services, actor, params.id, body as Readable),
    });
  });
}

async function receive({ platform: { db }, snapshots }: Services, actor: Actor, id: string, body: Readable) {
  const { row, slug } = await findSnapshot(db, actor, id, "admin");
  // A key must never encrypt two archives, so each snapshot has one try.
  const awaited = { id, cause: "upload", status: "taking", checksum: null };
  if ((await db.snapshot.updateMany({ where: awaited, data: { checksum: "" } })).count === 0)
    throw new Problem(409, "conflict", `Snapshot ${id} awaits no archive. Begin a new upload with its backup.json.`);
  try {
    const outline = contentsOf(row);
    const seal = { size: 0, checksum: "" };
    await snapshots.write(row, body.iterator({ destroyOnReturn: false }), seal, outline.state.bytes, () => {});
    const sealed = { size: BigInt(seal.size), checksum: seal.checksum };
    const contents = completed(outline, await inspectArchive(snapshots.read({ ...row, ...sealed }, () => {})));
    const data = { ...sealed, status: "ready", contents: stringifyJson(contents), asOf: newestIn(contents, row) };
    return await db.$transaction(async (tx) => {
      const ready = await tx.snapshot.update({ where: { id }, data: { ...data, expiresAt: snapshots.expiry() } });
      await audit(tx, {
        actor,
        action: "snapshot.upload",
        tenant: slug,
        target: `snapshot/${id}`,
        detail: row.address,
      });
      return viewOfSnapshot(ready, slug);
    });
  } catch (error) {
    body.resume();
    await db.snapshot.updateMany({ where: { id }, data: { expiresAt: new Date(0) } });
    await snapshots.sweep(id).catch(() => undefined);
    if (error instanceof BadArchive) throw invalidAt("", `The archive cannot be used: ${error.message}.`);
    if (body.errored) throw new Problem(400, "malformed", "The archive was cut off on its way. Upload it again.");
    throw error instanceof SnapshotFailure ? new Problem(409, "snapshot-failed", error.message) : error;
  }
}

/** Throws `BadArchive` if the two files are not of one backup. */
function completed(outline: SnapshotContents, found: Inspected): SnapshotContents {
  const { stream, config, state } = outline;
  const { archive, consumers, messages = Math.min(1, state.messages) } = found;
  if (found.stream !== undefined && found.stream !== stream)
    throw new BadArchive(`it holds the stream ${found.stream}, and backup.json describes ${stream}`);
  if (found.lastSeq !== undefined && found.lastSeq !== state.last_seq) {
    const [is, said] = [found.lastSeq, state.last_seq].map((seq) => formatCount(seq));
    throw new BadArchive(`it ends at sequence ${is}, and backup.json says ${said}`);
  }
  const named = metadataOf(config)["_nats.ver"] ?? "";
  const version = /^\d+\.\d+\.\d+/.test(named) ? named : found.oldestVersion;
  // Nothing says how many of a queue's messages its consumers still need.
  const least = (config.retention ?? "limits") === "limits" ? messages : 0;
  return { ...outline, archive, version, least, consumers: consumers.map((each) => ({ ...each, acknowledged: 0 })) };
}

/** The files do not say when they were made, so the data is taken to be as old as its last message. */
function newestIn({ state }: SnapshotContents, { createdAt }: SnapshotRow): Date {
  return new Date(Math.min(Math.max(0, Date.parse(state.last_ts)), createdAt.getTime()));
}
