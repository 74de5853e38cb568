import { checked, checkStructure, isObject, type Json, jsonObjectSchema, mergePatch } from "@headgate/shared";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";
import type { Db, Tx } from "../platform/index.ts";
import { noContent } from "./api.ts";
import { checkPreconditions, setEtag } from "./etags.ts";
import { valid } from "./problem.ts";
import type { RouteAccess, RouteGroup } from "./routes.ts";
import { checkedByHandler } from "./validation.ts";

interface Operation<Params, Query, Result> extends RouteAccess {
  description?: string;
  querystring?: z.ZodType<Query>;
  handler(request: FastifyRequest<{ Params: Params; Querystring: Query }>, reply: FastifyReply): Promise<Result>;
}

interface DocumentRoutes<Params, Answer, ReadQuery, WriteQuery, RemoveQuery> {
  /** As in the operation `putBlueprint`. */
  id: string;
  /** As in "Read a blueprint". */
  noun: string;
  url: string;
  /** Without any there is one document, which always exists. */
  params?: z.ZodType<Params>;
  input: z.ZodType;
  answer: z.ZodType<unknown, Answer>;
  read: Operation<Params, ReadQuery, NoInfer<Answer> | FastifyReply>;
  /** PUT and PATCH. Both create the document if it is not there. */
  write: Operation<Params, WriteQuery, NoInfer<Answer> | FastifyReply> & { patchDescription?: string };
  remove: Operation<Params, RemoveQuery, unknown> & { summary: string };
}

/** GET, PUT, PATCH and DELETE for one kind of document. */
export function documentRoutes<P, A, R, W, D>(group: RouteGroup, routes: DocumentRoutes<P, A, R, W, D>): void {
  const { id, noun, url, params, input, answer, read, remove } = routes;
  function add<Query>(method: keyof RouteGroup, operation: Operation<P, Query, unknown>, more: object) {
    group[method](url, { operationId: method + id, ...(params && { params }), ...operation, ...more } as never);
  }

  add("get", read, { summary: `Read ${noun}`, response: { 200: answer } });

  const { patchDescription, ...write } = routes.write;
  const response = { 200: answer, ...(params && { 201: answer }) };
  add("put", write, { summary: `Create or replace ${noun}`, body: checkedByHandler(input), response });
  // A patch is read as a value, also where a PUT keeps its text.
  const patch = { ...write, keepsYaml: false, description: patchDescription ?? write.description };
  add("patch", patch, { summary: `Merge a patch into ${noun}`, body: checkedByHandler(jsonObjectSchema), response });

  const handler: typeof remove.handler = (request, reply) =>
    remove.handler(request, reply).then(() => reply.code(204).send());
  add("delete", { ...remove, handler }, { response: noContent });
}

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
