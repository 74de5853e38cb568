import {
  BadValue,
  DAY_MS,
  type HealthCode,
  ownerOf,
  parseAddress,
  parseDuration,
  parseInstant,
  quote,
  type Silence,
  silenceRequestSchema,
  silenceSchema,
} from "@headgate/shared";
import { z } from "zod";
import { type Actor, audit, authorizeDocument } from "../../access/index.ts";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import { type Api, created, invalidAt, noContent, notFound, routeGroup } from "../../http/index.ts";
import type { rows } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";

const url = "/tenants/:slug/health/silences";
const LONGEST_MS = 366 * DAY_MS;

export function silenceRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Health");
  const { db } = services.platform;

  async function tenantIdFor(actor: Actor, slug: string, address: string): Promise<string> {
    const { id, records } = await services.stateOf(actor, slug);
    authorizeDocument(actor, slug, ownerOf(records, address), address);
    return id;
  }

  routes.get(url, {
    access: "viewer",
    operationId: "listSilences",
    summary: "List a tenant's silences that have yet to end",
    params: tenantParams,
    response: { 200: z.object({ items: z.array(silenceSchema) }) },
    async handler({ actor, params }) {
      const where = { tenantId: (await findTenant(db, actor, params.slug)).id, until: { gt: new Date() } };
      return { items: (await db.healthSilence.findMany({ where, orderBy: { until: "asc" } })).map(toSilence) };
    },
  });

  routes.post(url, {
    access: "operator",
    ownManifests: true,
    operationId: "silenceFinding",
    summary: "Silence a finding for a while",
    description:
      "It may come before the finding, and replaces an earlier silence of it. Until it ends, the finding is left out of lists and metrics, and no webhook hears that it was raised.",
    params: tenantParams,
    body: silenceRequestSchema,
    response: { 201: silenceSchema },
    async handler({ actor, params: { slug }, body: { address, code, until, reason } }, reply) {
      const key = { tenantId: await tenantIdFor(actor, slug, address), address, code };
      if (!address.startsWith("connection/") && !parseAddress(address))
        throw invalidAt("/address", `${quote(address)} is not an address. Write it as the finding has it.`);
      const terms = { until: endOf(until), reason: reason || null, author: actor.name };
      const silence = await db.$transaction(async (tx) => {
        const where = { tenantId_address_code: key };
        const after = toSilence(await tx.healthSilence.upsert({ where, create: { ...key, ...terms }, update: terms }));
        const detail = `${code} until ${after.until}`;
        await audit(tx, { actor, action: "health.silence", tenant: slug, target: address, detail, after });
        return after;
      });
      return created(reply, null, silence);
    },
  });

  routes.delete(url, {
    access: "operator",
    ownManifests: true,
    operationId: "endSilence",
    summary: "End a silence now",
    params: tenantParams,
    querystring: silenceRequestSchema.pick({ address: true, code: true }),
    response: noContent,
    async handler({ actor, params: { slug }, query: { address, code } }, reply) {
      const tenantId = await tenantIdFor(actor, slug, address);
      await db.$transaction(async (tx) => {
        const where = { tenantId, address, code, until: { gt: new Date() } };
        if ((await tx.healthSilence.deleteMany({ where })).count === 0)
          throw notFound(`${slug} has no silence of ${code} for ${address}.`);
        // A finding that was raised meanwhile is announced by the next check.
        await tx.tenantCheck.updateMany({ where: { tenantId }, data: { dueAt: new Date() } });
        await audit(tx, { actor, action: "health.unsilence", tenant: slug, target: address, detail: code });
      });
      return reply.code(204).send();
    },
  });
}

function toSilence({ address, code, until, reason, author }: rows.HealthSilence): Silence {
  return { address, code: code as HealthCode, until: until.toISOString(), reason, author };
}

function endOf(text: string): Date {
  try {
    const end = text.includes("-") ? Date.parse(parseInstant(text)) : Date.now() + Number(parseDuration(text)) / 1e6;
    if (end <= Date.now())
      throw new BadValue(`${quote(text)} has passed. Give a later time, or a duration such as 2h.`);
    if (end > Date.now() + LONGEST_MS)
      throw new BadValue("A silence lasts a year at most. To turn a finding off for good, set its alerts to false.");
    return new Date(end);
  } catch (error) {
    throw error instanceof BadValue ? invalidAt("/until", error.message) : error;
  }
}
