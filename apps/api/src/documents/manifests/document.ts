// What manifests and blueprints share: they are the same document. A policy is kept as typed in the same way.

import {
  equal,
  isObject,
  type JsonObject,
  type Manifest,
  type ManifestSource,
  manifestSchema,
  parseJson,
  stringifyJson,
} from "@headgate/shared";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { JsonText } from "../../access/index.ts";
import { etagOf, readManifest, requestedDocument, runYamlTask, setEtag, valid, wantsYaml } from "../../http/index.ts";
import { type rows, thenPause } from "../../platform/index.ts";

export type ManifestRow = rows.Blueprint;

const READ_ONLY = ["name", "format", "createdAt", "updatedAt", "usedBy"];

export const HEADING = {
  name: z.string(),
  format: z.enum(["json", "yaml"]).describe("How it was written."),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
};
const manifestAnswer = manifestSchema.extend(HEADING).meta({ id: "Manifest" });
export const manifestSummary = z
  .object({
    ...HEADING,
    description: z.string().optional(),
    resourceCount: z.int().describe("Of definitions, before forEach."),
  })
  .meta({ id: "ManifestSummary" });

export const MANIFEST_SCHEMAS = { input: manifestSchema, answer: manifestAnswer };
export const READ_DESCRIPTION = "With Accept: application/yaml, the answer is the YAML as it was typed.";
export const WRITE_DESCRIPTIONS = {
  description: "Sent as application/yaml, it is kept as typed.",
  patchDescription: "A document that was written in YAML keeps its comments.",
};

export function manifestSource(row: Pick<ManifestRow, "body" | "yaml">): ManifestSource {
  return { body: parseJson<Manifest>(row.body), yaml: row.yaml };
}

/** A document, with the text that it was typed as. */
type Written<Body = object> = { body: Body; yaml: string | null };

export type ManifestColumns = Pick<ManifestRow, "body" | "yaml" | "etag">;

/** Call it before the transaction, which on the embedded database holds up every other caller. */
export async function columnsOf({ body, yaml }: Written): Promise<ManifestColumns> {
  return { yaml, etag: await thenPause(() => etagOf(yaml ?? body)), body: await thenPause(() => stringifyJson(body)) };
}

/** Also true when a YAML document's own JSON is sent back. */
export function isUnchanged(current: ManifestRow, { body, yaml, etag }: ManifestColumns): boolean {
  if (current.etag === etag) return true;
  return yaml === null && current.yaml !== null && equal(parseJson(current.body), parseJson(body));
}

/** For the audit log: as it was written. */
export function asWritten(row: ManifestColumns | null): string | JsonText | undefined {
  return row ? (row.yaml ?? new JsonText(row.body)) : undefined;
}

/** A checked `body` in place of a document's own. If that was YAML, so is the result, with its comments. */
export async function withBody<Body>(current: Written<Body> | undefined, body: Body): Promise<Written<Body>> {
  if (!current?.yaml) return { body, yaml: null };
  return equal(current.body, body)
    ? current
    : { body, yaml: await runYamlTask("edit", current.yaml, body as JsonObject) };
}

export async function requestedManifest(request: FastifyRequest, row: ManifestRow | null): Promise<ManifestSource> {
  if (request.method === "PUT") return valid(await readManifest(requestedDocument(request, undefined, READ_ONLY)));
  const current = row ? manifestSource(row) : undefined;
  const patched = requestedDocument(request, current?.body, READ_ONLY);
  const source = valid(await readManifest(patched));
  return isObject(patched) ? withBody(current, source.body) : source;
}

/** JSON, or YAML for a caller who asks for it. */
export async function answerManifest<Body = Manifest>(reply: FastifyReply, row: ManifestRow) {
  setEtag(reply.header("vary", "accept"), row.etag);
  if (!wantsYaml(reply.request)) return { ...toHeading(row), ...(await thenPause(() => parseJson<Body>(row.body))) };
  const text = row.yaml ?? (await runYamlTask("print", row.body));
  return reply.type("application/yaml; charset=utf-8").send(text);
}

export function summariseManifest(row: Omit<ManifestRow, "etag">) {
  const { description, resources } = parseJson<Manifest>(row.body);
  return { ...toHeading(row), description: description ?? undefined, resourceCount: resources?.length ?? 0 };
}

export function toHeading({ name, yaml, createdAt, updatedAt }: Omit<ManifestRow, "etag">) {
  const format = yaml === null ? ("json" as const) : ("yaml" as const);
  return { name, format, createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString() };
}
