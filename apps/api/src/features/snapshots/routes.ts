import {
  planSchema,
  problemSchema,
  restoreRequestSchema,
  snapshotRequestSchema,
  snapshotSchema,
} from "@headgate/shared";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { type Actor, audit } from "../../access/index.ts";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import {
  API_PREFIX,
  type Api,
  created,
  idParams,
  listOf,
  newestFirst,
  noContent,
  Problem,
  routeGroup,
  timeKey,
  toPage,
} from "../../http/index.ts";
import { copyOf, republishOf, restoreOf, submitPlan } from "../../plans/index.ts";
import { RunSignals, waitQuery } from "../../runs/index.ts";
import { findSnapshot, IS_IDLE, ONE_MESSAGE, unexpired } from "../../snapshots/index.ts";
import type { Services } from "../../state/index.ts";
import { requestSnapshot } from "./requested.ts";
import { viewOfSnapshot } from "./view.ts";

export function snapshotRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Snapshots");
  const { db, log } = services.platform;
  const signals = new RunSignals(services.platform);

  /** The snapshot once it is ready or has failed, or as it stands after `seconds`. */
  async function waitFor(actor: Actor, id: string, seconds: number | undefined, reply: FastifyReply) {
    const look = () => findSnapshot(db, actor, id);
    await signals.follow(id, reply, seconds, async () => (await look()).row.status !== "taking");
    const { row, slug } = await look();
    return viewOfSnapshot(row, slug);
  }

  routes.get("/tenants/:slug/snapshots", {
    access: "viewer",
    operationId: "listSnapshots",
    summary: "List a tenant's snapshots, newest first",
    params: tenantParams,
    ...listOf(snapshotSchema, { address: z.string().max(600).optional(), runId: z.guid().optional() }),
    async handler({ actor, params: { slug }, query }) {
      const { where, ...page } = newestFirst(query);
      const tenantId = (await findTenant(db, actor, slug)).id;
      const listed = { OR: [{ status: "ready" }, { status: "taking", cause: "request" }] };
      const rows = await db.snapshot.findMany({
        ...page,
        where: { tenantId, address: query.address, runId: query.runId, AND: [where, listed, unexpired()] },
      });
      return toPage(rows, query.limit, timeKey, (row) => viewOfSnapshot(row, slug));
    },
  });

  routes.post("/tenants/:slug/snapshots", {
    access: "operator",
    ownManifests: true,
    operationId: "takeSnapshot",
    summary: "Take a snapshot of a stream or bucket",
    description: "Publishers are not interrupted. Without wait, it answers when the snapshot is ready.",
    params: tenantParams,
    querystring: waitQuery,
    body: snapshotRequestSchema,
    response: {
      201: snapshotSchema.describe("It is ready."),
      202: snapshotSchema.describe("It is still being taken."),
      409: problemSchema.describe("snapshot-failed."),
    },
    async handler({ actor, params, body, query }, reply) {
      const id = await requestSnapshot(services, await services.stateOf(actor, params.slug), actor, body.address);
      const snapshot = await waitFor(actor, id, query.wait, reply);
      if (snapshot.error) throw new Problem(409, snapshot.error.code, snapshot.error.detail, { snapshot });
      reply.header("location", `${API_PREFIX}/snapshots/${id}`);
      return reply.code(snapshot.status === "ready" ? 201 : 202).send(snapshot);
    },
  });

  routes.get("/snapshots/:id", {
    access: "viewer",
    operationId: "getSnapshot",
    summary: "Read a snapshot, or wait until it is taken",
    params: idParams,
    querystring: waitQuery,
    response: { 200: snapshotSchema },
    handler: ({ actor, params, query }, reply) => waitFor(actor, params.id, query.wait ?? 0, reply),
  });

  routes.delete("/snapshots/:id", {
    access: "admin",
    ownManifests: true,
    operationId: "deleteSnapshot",
    summary: "Delete a snapshot",
    params: idParams,
    response: { ...noContent, 409: problemSchema.describe("in-use.") },
    async handler({ actor, params: { id }, headers }, reply) {
      const { row, slug } = await findSnapshot(db, actor, id, "admin");
      if (headers["if-match"] !== undefined && headers["if-match"] !== "*")
        throw new Problem(412, "precondition-failed", "A snapshot has no ETag. Send the request without If-Match.");
      await db.$transaction(async (tx) => {
        const count = await tx.$executeRaw`
          UPDATE snapshots SET expires_at = 'epoch' WHERE id = ${id}::uuid AND ${IS_IDLE} AND (status <> 'taking' OR run_id IS NOT NULL)`;
        if (count === 0)
          throw new Problem(409, "in-use", "It is being taken or restored. Delete it when that has ended.");
        await audit(tx, {
          actor,
          action: "snapshot.delete",
          // If its tenant was deleted, a later one with the same slug must not see the entry.
          tenant: row.formerTenant ? undefined : slug,
          target: `snapshot/${id}`,
          detail: row.address,
        });
      });
      await services.snapshots.sweep(id).catch((err) => log.warn({ err }, "Could not remove a snapshot yet"));
      return reply.code(204).send(undefined);
    },
  });

  routes.post("/snapshots/:id/restore", {
    access: "admin",
    ownManifests: true,
    operationId: "restoreSnapshot",
    summary: "Plan a snapshot's restore, or a copy of it",
    description: "It changes nothing. Apply the plan like any other; its draft brings the definition back.",
    params: idParams,
    body: restoreRequestSchema,
    response: { 201: planSchema },
    async handler({ actor, params, body }, reply) {
      const { cause } = (await findSnapshot(db, actor, params.id, "admin")).row;
      const isPlain = cause === ONE_MESSAGE && !body.connection && !body.move;
      const purposeOf = body.copyTo ? copyOf : isPlain ? republishOf : restoreOf;
      const { state, purpose } = await purposeOf(services, actor, params.id, body);
      const plan = await submitPlan(services, state, purpose, { actor, ref: body.ref, preview: body.preview });
      return created(reply, plan.id && `/plans/${plan.id}`, plan);
    },
  });
}
