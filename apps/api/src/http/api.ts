import type { Level } from "@headgate/shared";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { z } from "zod";

export const API_PREFIX = "/api/v1";

/** Fastify under `/api/v1`, with types from each route's zod schemas. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

declare module "fastify" {
  interface FastifyContextConfig {
    /** The least role that may call the route. Every route must say. */
    access?: Level | "public";
    /** The handler keeps a token to its `manifests`. Without this, such a token gets no route above a planner's. */
    ownManifests?: true;
    /** A YAML body reaches the handler as its text. */
    keepsYaml?: boolean;
  }
}

export const idParams = z.object({ id: z.guid("An id is a UUID.") });

export const noContent = { 204: z.undefined().describe("Done.") };

/** Answers 201 with `body`. `path` is where it can be read again; a preview has none. */
export function created<Body>(reply: FastifyReply, path: string | null, body: Body): Body {
  reply.code(201);
  if (path) reply.header("location", API_PREFIX + path);
  return body;
}

/** For a handler that waits or streams: aborts when the caller leaves, the answer ends, `stopping` aborts or `seconds` pass. */
export function whileConnected(reply: FastifyReply, stopping: AbortSignal, seconds?: number): AbortSignal {
  const controller = new AbortController();
  const abort = () => controller.abort();
  if (stopping.aborted || reply.raw.destroyed) abort();
  stopping.addEventListener("abort", abort, { signal: controller.signal });
  const timer = seconds === undefined ? undefined : setTimeout(abort, seconds * 1000).unref();
  reply.raw.once("close", abort).once("close", () => clearTimeout(timer));
  return controller.signal;
}
