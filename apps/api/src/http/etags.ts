import { createHash } from "node:crypto";
import { canonicalJson } from "@headgate/shared";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { Problem } from "./problem.ts";

/** The same for equal values. It is stored without its quotes. */
export function etagOf(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("hex").slice(0, 32);
}

export function setEtag(reply: FastifyReply, etag: string): void {
  reply.header("etag", `"${etag}"`);
}

/** Call it before a write, with the document locked. `etag` is undefined if there is no document. */
export function checkPreconditions({ headers }: FastifyRequest, etag: string | undefined): void {
  const refuse = (detail: string) => new Problem(412, "precondition-failed", detail);
  if (headers["if-match"] !== undefined && !lists(headers["if-match"], etag)) {
    throw refuse(
      etag ? "It has changed since you read it. Read it again, and redo your change." : "It does not exist.",
    );
  }
  if (lists(headers["if-none-match"], etag)) throw refuse("It exists already.");
}

/** Answers 304 to a GET whose caller already holds this version. */
export function answerNotModified(app: FastifyInstance): void {
  app.addHook("onSend", async (request, reply, payload) => {
    const etag = reply.getHeader("etag");
    if (request.method !== "GET" || reply.statusCode !== 200 || typeof etag !== "string") return payload;
    if (!lists(request.headers["if-none-match"], bare(etag))) return payload;
    reply.code(304);
    return null;
  });
}

function lists(header: string | undefined, etag: string | undefined): boolean {
  return etag !== undefined && (header?.split(",") ?? []).map(bare).some((tag) => tag === "*" || tag === etag);
}

/** A proxy that compresses weakens the tag, and a shell often eats its quotes. */
export function bare(tag: string): string {
  return tag.trim().replace(/^W\/|"/g, "");
}
