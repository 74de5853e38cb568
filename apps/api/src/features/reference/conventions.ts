// Adds to the OpenAPI document what many routes share, such as roles, ETags and error answers.
import type { Level } from "@headgate/shared";
import { ANSWER_EXAMPLES, REQUEST_EXAMPLES } from "./examples.ts";

export const INTRODUCTION = `A control plane for NATS JetStream. Saving a document never touches NATS: a plan shows what
would change, and a run applies that plan.

- Send \`Authorization: Bearer TOKEN\`.
- Any body may be \`application/yaml\` in place of JSON.
- \`PUT\` creates or replaces. \`PATCH\` is a JSON merge patch, and creates too.
- A list is \`{items, nextCursor}\`. Pass \`nextCursor\` as \`cursor\` until it is null.
- An error is an RFC 9457 problem. Branch on its \`code\`.
- Durations in answers are nanoseconds, exact to 64 bits.`;

export const TAGS = Object.entries({
  Plans: "What a change would do to one tenant",
  Runs: "Applying a plan",
  Tenants: "One for each customer or environment",
  Connections: "How to reach a tenant's NATS",
  Folder: "The whole installation as files",
  Operators: "NATS operators, and the accounts under them",
  Credentials: "What applications log in with",
  Manifests: "A tenant's own definitions",
  Blueprints: "Definitions that tenants share",
  Policies: "Rules that every plan must keep, and what breaks them",
  Settings: "Defaults for every tenant",
  Resources: "Streams, consumers and buckets, live",
  Fleet: "Plans and rollouts for many tenants",
  Health: "What is wrong with how tenants run, and what they use",
  Snapshots: "Undoing a loss",
  Tokens: "Access for scripts",
  Users: "Access for people",
  Sessions: "Signing in",
  Audit: "Who did what",
  Webhooks: "Signed events",
  Operations: "Metrics",
  Service: "This document",
}).map(([name, description]) => ({ name, description }));

type Schema = { $ref?: string; required?: string[]; examples?: unknown[] };
type Content = Record<string, { schema?: Schema; example?: unknown }>;

interface Operation {
  operationId: string;
  description?: string;
  "x-access": Level | "public";
  parameters?: object[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content?: Content; headers?: object }>;
}

export interface OpenApiDocument {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const JSON_TYPE = "application/json";
const PROBLEM = "#/components/schemas/Problem";
const TAKES_IDEMPOTENCY_KEY = ["applyPlan", "planAndApply"];
const TAKES_YAML_AS_TYPED = ["putManifest", "putBlueprint"];

const header = (name: string, description: string) => ({ in: "header", name, description, schema: { type: "string" } });

export function addConventions({ paths, components: { schemas } }: OpenApiDocument): void {
  for (const [name, example] of Object.entries(ANSWER_EXAMPLES))
    schemas[name] = { ...schemas[name], examples: [example] };
  for (const operations of Object.values(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      describeRole(operation);
      describeBody(method, operation, schemas);
      describeAnswers(operation);
      // A path with a PUT is a document, and so has ETags.
      if (operations.put) describeEtags(method, operation);
      if (TAKES_IDEMPOTENCY_KEY.includes(operation.operationId)) {
        addParameter(operation, header("Idempotency-Key", "A retry with the same key gives the same run."));
      }
    }
  }
}

function addParameter(operation: Operation, parameter: object): void {
  operation.parameters = [...(operation.parameters ?? []), parameter];
}

function describeRole(operation: Operation): void {
  const level = operation["x-access"];
  const role = level === "owner" ? "admin, for all tenants" : level;
  const needs = level === "public" ? "Needs no login." : `Least role: ${role}.`;
  operation.description = [operation.description, needs].filter(Boolean).join("\n\n");
}

function describeBody(method: string, { operationId, requestBody }: Operation, schemas: Record<string, Schema>): void {
  const json = requestBody?.content[JSON_TYPE];
  if (!requestBody || !json) return;
  const schema = schemas[json.schema?.$ref?.split("/").at(-1) ?? ""] ?? json.schema;
  requestBody.required = method !== "post" || Boolean(schema?.required?.length);
  if (TAKES_YAML_AS_TYPED.includes(operationId)) requestBody.content["application/yaml"] = { schema: json.schema };
  json.example = REQUEST_EXAMPLES[operationId];
}

function describeAnswers({ responses }: Operation): void {
  for (const [status, response] of Object.entries(responses)) {
    if (response.description === "Default Response") response.description = status === "201" ? "Created." : "Done.";
    const json = response.content?.[JSON_TYPE];
    if (json?.schema?.$ref === PROBLEM) response.content = { "application/problem+json": json };
  }
}

function describeEtags(method: string, operation: Operation): void {
  if (method !== "get") addParameter(operation, header("If-Match", "The ETag last read. Another one gives 412."));
  if (method === "put" || method === "patch") {
    addParameter(operation, header("If-None-Match", "* gives 412 if the document exists."));
  }
  for (const response of [operation.responses[200], operation.responses[201]]) {
    if (response)
      response.headers = { ETag: { description: "An identical write keeps it.", schema: { type: "string" } } };
  }
}
