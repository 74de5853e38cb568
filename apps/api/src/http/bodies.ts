import { type Json, parseJson } from "@headgate/shared";
import { decodeText } from "@headgate/shared/bytes";
import type { FastifyInstance, FastifyRequest } from "fastify";
// Its main entry loads modules in a way that the bundler cannot follow.
import { printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";
import { thenPause } from "../platform/index.ts";
import { HeldBodies } from "./held-bodies.ts";
import { jsonLimitIssue } from "./limits.ts";
import { invalid, invalidAt, Problem, valid } from "./problem.ts";
import { readYamlValue, runYamlTask } from "./yaml.ts";

const JSON_TYPE = /^application\/([\w.-]+\+)?json\s*(;|$)/i;
const YAML_TYPE = /^(application|text)\/(x-)?ya?ml\s*(;|$)/i;
const yamlTexts = new WeakMap<FastifyRequest, string>();

export function readBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const held = new HeldBodies(app);
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (request: FastifyRequest, bytes: Buffer) => {
    held.add(request, bytes.length);
    return readBody(request, bytes);
  });
  app.addHook("preValidation", async (request) => {
    if (request.body !== undefined || request.is404) return;
    if (request.method === "POST") request.body = {};
    else if (request.method === "PUT" || request.method === "PATCH") {
      throw invalidAt("", "The body is empty. Send the document; {} is one with nothing in it.");
    }
  });
}

async function readBody(request: FastifyRequest, bytes: Buffer): Promise<Json | undefined> {
  if (bytes.length === 0 || request.is404) return undefined;
  const type = request.headers["content-type"] ?? "";
  if (JSON_TYPE.test(type)) return readJson(decode(bytes));
  // Even a short YAML text can be costly to expand, which is not for callers without a login.
  const isPublic = request.routeOptions.config.access === "public";
  if (isPublic || !YAML_TYPE.test(type)) {
    const header = `the header "Content-Type: application/json"${isPublic ? "" : ' or "Content-Type: application/yaml"'}`;
    throw new Problem(415, "unsupported-media-type", `Say what the body is: add ${header}.`);
  }
  const text = decode(bytes);
  if (request.routeOptions.config.keepsYaml) return text;
  yamlTexts.set(request, text);
  return valid(await readYamlValue(text));
}

function decode(bytes: Buffer): string {
  const decoded = decodeText(bytes);
  if (decoded.ok) return decoded.text;
  const { line, detail } = decoded;
  throw new Problem(400, "malformed", `Line ${line} of the body: ${detail}`, {
    errors: [{ pointer: "", line, detail }],
  });
}

async function readJson(text: string): Promise<Json> {
  const excess = await thenPause(() => jsonLimitIssue(text));
  if (excess) throw invalid([excess]);
  try {
    return await thenPause(() => parseJson(text));
  } catch {
    return refuseSyntax(text);
  }
}

/** `JSON.parse` does not always say where, and quotes the text around the fault, which may be a secret. */
function refuseSyntax(text: string): never {
  const onError = (code: number, _offset: number, _length: number, row: number, column: number) => {
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    const detail = `The body is not valid JSON: ${cause.toLowerCase()} at line ${row + 1}, column ${column + 1}.`;
    throw new Problem(400, "malformed", detail, { errors: [{ pointer: "", line: row + 1, detail }] });
  };
  visit(text, { onError }, { disallowComments: true });
  throw new Problem(400, "malformed", "The body is not valid JSON.");
}

/** Gives each fault in a YAML body its line. */
export async function withLines(problem: Problem, request: FastifyRequest): Promise<Problem> {
  const text = yamlTexts.get(request);
  const { errors } = problem.members;
  if (text === undefined || problem.code !== "invalid" || !errors?.some((issue) => !issue.line)) return problem;
  return runYamlTask("lines", text, errors).then(invalid, () => problem);
}
