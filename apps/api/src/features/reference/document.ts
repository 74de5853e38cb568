import swagger from "@fastify/swagger";
import { canonicalJson, compareText, FILE_SCHEMAS, manifestJsonSchema, problemSchema } from "@headgate/shared";
import { jsonSchemaTransform, jsonSchemaTransformObject } from "fastify-type-provider-zod";
import { z } from "zod";
import { API_PREFIX, type Api, routeGroup } from "../../http/index.ts";
import { VERSION } from "../../platform/index.ts";
import { addConventions, INTRODUCTION, type OpenApiDocument, TAGS } from "./conventions.ts";

const PROBLEM = { description: "A problem.", content: { "application/problem+json": { schema: problemSchema } } };

/** Describes every route that is registered after it, from the schemas that check its requests. */
export async function describeRoutes(api: Api): Promise<void> {
  const routes = routeGroup(api, "Service");
  api.addHook("onRoute", ({ method, url, schema }) => {
    if (!schema?.operationId || !schema.summary || !schema.tags) {
      throw new Error(`${method} ${url} needs an operationId, a summary and tags in its schema.`);
    }
  });
  await api.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: {
        title: "Headgate",
        version: VERSION,
        description: INTRODUCTION,
        license: { name: "Apache-2.0", identifier: "Apache-2.0" },
      },
      tags: TAGS,
      servers: [{ url: API_PREFIX }],
      components: {
        securitySchemes: {
          token: { type: "http", scheme: "bearer" },
          session: { type: "apiKey", in: "cookie", name: "headgate_session" },
        },
      },
      security: [{ token: [] }, { session: [] }],
    },
    transform(input) {
      const access = input.route.config?.access;
      const schema = {
        ...input.schema,
        response: { ...(input.schema.response as object), default: PROBLEM },
        "x-access": access,
        ...(access === "public" && { security: [] }),
      };
      return jsonSchemaTransform({ ...input, schema });
    },
    transformObject(input) {
      const document = withoutUnusedSchemas(jsonSchemaTransformObject(input));
      addConventions(document as OpenApiDocument);
      return document;
    },
  });
  routes.get("/openapi.json", {
    access: "public",
    operationId: "getOpenApi",
    summary: "Read this document",
    response: { 200: z.looseObject({ openapi: z.string() }) },
    handler: async () => api.swagger() as { openapi: string },
  });
  routes.get("/manifest.schema.json", {
    access: "public",
    operationId: "getManifestSchema",
    summary: "Read the JSON Schema of manifests, for editors",
    response: { 200: z.record(z.string(), z.unknown()) },
    handler: async () => manifestJsonSchema(),
  });
  for (const [file, schemaOf] of Object.entries(FILE_SCHEMAS)) {
    routes.get(`/${file}.schema.json`, {
      access: "public",
      operationId: `get${file.charAt(0).toUpperCase()}${file.slice(1)}Schema`,
      summary: `Read the JSON Schema of a folder's ${file} file, for editors`,
      response: { 200: z.record(z.string(), z.unknown()) },
      handler: async () => schemaOf(),
    });
  }
}

/** Each named schema is written once for requests and once for answers, though most are only one. */
function withoutUnusedSchemas<Document extends object>(document: Document): Document {
  const { paths, components } = document as { paths: unknown; components: { schemas: Record<string, unknown> } };
  const used = new Map<string, unknown>();
  (function follow(value: unknown) {
    for (const [, name = ""] of canonicalJson(value).matchAll(/"#\/components\/schemas\/([^"]+)"/g)) {
      if (!used.has(name)) follow(used.set(name, components.schemas[name]).get(name));
    }
  })(paths);
  return {
    ...document,
    components: { ...components, schemas: Object.fromEntries([...used].sort(([a], [b]) => compareText(a, b))) },
  };
}
