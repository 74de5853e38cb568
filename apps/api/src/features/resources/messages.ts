import {
  BadValue,
  type ConsumerInfo,
  messageQuerySchema,
  ownerOf,
  parentAddressesOf,
  parseInstant,
  SCHEMAS,
  type StreamInfo,
  type StreamState,
  sequenceFault,
  sequenceTextSchema,
  storedMessageSchema,
  stuckMessageSchema,
  subjectFault,
  timeFault,
} from "@headgate/shared";
import { z } from "zod";
import { type Actor, audit, authorizeDocument } from "../../access/index.ts";
import {
  type Api,
  cursorKey,
  invalidAt,
  notFound,
  Problem,
  pageSchema,
  routeGroup,
  toCursor,
} from "../../http/index.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { pageOfKeys, pageOfMessages, shownMessage } from "../../nats/messages.ts";
import { findSince } from "../../nats/ranges.ts";
import { getMessage } from "../../nats/read.ts";
import type { Session } from "../../nats/session.ts";
import { findStuck } from "../../nats/stuck.ts";
import { type Services, surveyOf } from "../../state/index.ts";
import { findIn, RESOURCE_URL, resourceParams } from "./find.ts";

const READS = { access: "operator", ownManifests: true } as const;
const ONLY_READS = "It creates no consumer and changes nothing. Each look is in the audit log.";

type Query = z.infer<typeof messageQuerySchema>;

export function messageRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Resources");

  /** Gives `read` the stream that holds the resource's messages, and audits the look. */
  async function looking<T>(
    actor: Actor,
    { slug, kind, name }: z.infer<typeof resourceParams>,
    wanted: "stream" | "consumer",
    read: (session: Session, stream: string, info: StreamInfo & ConsumerInfo, address: string) => Promise<T>,
  ): Promise<T> {
    const address = `${kind}/${name}`;
    const state = await services.stateOf(actor, slug);
    const holders = kind === "consumer" ? parentAddressesOf(address) : [address];
    const owner = holders.map((each) => ownerOf(state.records, each)).find(Boolean);
    authorizeDocument(actor, slug, owner, holders[0] ?? address);
    const survey = await surveyOf(services, state, actor);
    const { live, resource } = findIn(survey, slug, address);
    const holder = resource.parent && kind === "consumer" ? findIn(survey, slug, resource.parent).resource : resource;
    // After a mishap the live object with that name is not the one that the manifest defines.
    if (holder.mishap) authorizeDocument(actor, slug, undefined, holder.address);
    if (resource.state === "unknown" && !live)
      throw new Problem(502, "unreachable", `The server of ${address} cannot be read now.`);
    if (!live || (wanted === "consumer" ? kind !== "consumer" : !SCHEMAS[kind].holdsMessages))
      throw notFound(
        wanted === "consumer" ? `${address} is no consumer on a server.` : `${address} holds no messages.`,
      );
    const result = await services
      .serversOf(state)
      .use(live.place, (session) => read(session, live.stream, live.info as StreamInfo & ConsumerInfo, holder.address))
      .catch((error) =>
        Promise.reject(error instanceof NatsFailure ? new Problem(502, "unreachable", error.message) : error),
      );
    await audit(services.platform.db, { actor, action: "messages.read", tenant: slug, target: address });
    return result;
  }

  routes.get(`${RESOURCE_URL}/messages`, {
    ...READS,
    operationId: "getResourceMessages",
    summary: "Page or search a stream's messages, or a bucket's keys",
    description: `A bucket gives its keys by name or, with seq, time, subject or order, their revisions. A search may give an empty page and a cursor. ${ONLY_READS}`,
    params: resourceParams,
    querystring: messageQuerySchema,
    response: {
      200: pageSchema(storedMessageSchema).extend({
        partial: z.boolean().optional().describe("The bucket has over a million names; the rest were not read."),
      }),
    },
    async handler({ actor, params, query }) {
      const { limit, subject, q: search } = query;
      const fault = subject !== undefined && subjectFault(subject);
      if (fault) throw invalidAt("/subject", fault, "query");
      const bucket = params.kind === "kv" || params.kind === "object-store" ? params.kind : undefined;
      const isPlaced = query.seq !== undefined || query.time !== undefined;
      const byName = !isPlaced && !subject && !query.order ? bucket : undefined;
      const cursor = cursorKey(query.cursor, byName ? undefined : /^\d{1,20}$/);
      const { next, ...page } = await looking(actor, params, "stream", async (session, stream, { state }) => {
        if (byName) return pageOfKeys(session, stream, byName, { limit, from: cursor, search });
        const { order = isPlaced ? "oldest" : "newest" } = query;
        const start = cursor ?? (await startOf(session, stream, state as StreamState, query, order));
        return pageOfMessages(session, stream, { limit, order, start, subject, search, bucket });
      });
      return { ...page, nextCursor: next === undefined ? null : toCursor(next) };
    },
  });

  routes.get(`${RESOURCE_URL}/messages/:seq`, {
    ...READS,
    operationId: "getResourceMessage",
    summary: "Read one message whole",
    description: ONLY_READS,
    params: resourceParams.extend({ seq: sequenceTextSchema }),
    response: { 200: storedMessageSchema },
    handler: ({ actor, params }) =>
      looking(actor, params, "stream", async (session, stream, { state }) => {
        const seq = BigInt(params.seq);
        const fault = sequenceFault(stream, state as StreamState, seq);
        const message = fault ? undefined : await getMessage(session, stream, { seq });
        if (!message) throw notFound(fault ?? `The message ${seq} of ${stream} has been removed.`);
        return shownMessage(message, { whole: true });
      }),
  });

  routes.get(`${RESOURCE_URL}/stuck-message`, {
    ...READS,
    operationId: "getStuckMessage",
    summary: "Read the oldest message that a consumer has been given and has not finished",
    description: ONLY_READS,
    params: resourceParams,
    response: { 200: stuckMessageSchema },
    handler: ({ actor, params }) =>
      looking(actor, params, "consumer", async (session, stream, consumer, address) => {
        const { message, state } = await findStuck(session, stream, consumer);
        return { stream: address, state, message: message ? shownMessage(message, { whole: true }) : null };
      }),
  });
}

/** Where a first page begins. Throws 422 outside the stream. */
async function startOf(
  session: Session,
  stream: string,
  state: StreamState,
  { seq, time }: Query,
  order: Query["order"],
) {
  if (seq !== undefined && time !== undefined) throw invalidAt("/time", "Give seq or time, not both.", "query");
  if (seq !== undefined) {
    const fault = sequenceFault(stream, state, BigInt(seq));
    if (fault) throw invalidAt("/seq", fault, "query");
    return seq;
  }
  if (time === undefined) return undefined;
  const instant = instantOf(time);
  const fault = timeFault(stream, state, instant);
  if (fault) throw invalidAt("/time", fault, "query");
  const since = BigInt(await findSince(session, { stream, time: instant }));
  return String(order === "oldest" ? since : since - 1n);
}

function instantOf(text: string): string {
  try {
    return parseInstant(text);
  } catch (error) {
    throw error instanceof BadValue ? invalidAt("/time", error.message, "query") : error;
  }
}
