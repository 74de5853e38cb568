import { checked, checkStructure, isObject, type Json, mergePatch } from "@headgate/shared";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Db, Tx } from "../platform/index.ts";
import { checkPreconditions, setEtag } from "./etags.ts";
import { valid } from "./problem.ts";

/** The two ways to write a document. Both create it if it is not there. */
export const WRITES = [
  { method: "PUT", verb: "put", summary: "Create or replace" },
  { method: "PATCH", verb: "patch", summary: "Merge a patch into" },
] as const;

interface WriteSteps<Row, Document> {
  lock(tx: Tx): Promise<unknown>;
  read(tx: Tx): Promise<Row | null>;
  /** Checks the request, and gives what is to be stored. */
  build(current: Row | null): Document | Promise<Document>;
  save(tx: Tx, document: Document): Promise<Row>;
}

/** A PUT or PATCH that honours preconditions, loses no concurrent change, and sets the status and the ETag. */
export async function writeDocument<Row extends { etag: string }, Document>(
  db: Db,
  reply: FastifyReply,
  { lock, read, build, save }: WriteSteps<Row, Document>,
): Promise<Row> {
  // Checking a large document is slow, so it is done before the lock, and again only if another write got in between.
  const seen = await read(db);
  checkPreconditions(reply.request, seen?.etag);
  const built = await build(seen);
  const { saved, created } = await db.$transaction(async (tx) => {
    await lock(tx);
    const current = await read(tx);
    checkPreconditions(reply.request, current?.etag);
    return { saved: await save(tx, current?.etag === seen?.etag ? built : await build(current)), created: !current };
  });
  setEtag(reply.code(created ? 201 : 200), saved.etag);
  return saved;
}

/** What a PUT or PATCH asks the document to be, without the members that a GET adds. */
export function requestedDocument(request: FastifyRequest, current: unknown, readOnly: readonly string[]): Json {
  let body = request.body as Json;
  if (isObject(body)) body = Object.fromEntries(Object.entries(body).filter(([key]) => !readOnly.includes(key)));
  return request.method === "PATCH" ? mergePatch(current as Json, valid(checked(body, checkStructure(body)))) : body;
}

/** Whether `Accept` names YAML before JSON. */
export function wantsYaml(request: FastifyRequest): boolean {
  return /yaml|json/.exec(request.headers.accept?.toLowerCase() ?? "")?.[0] === "yaml";
}
