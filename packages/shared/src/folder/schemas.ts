import { z } from "zod";
import { connectionInputSchema, policySchema, settingsSchema, tenantSchema } from "../contract/index.ts";
import { isObject, type Json, type JsonObject, mapValues } from "../values/index.ts";

const VARIABLE = {
  type: "object",
  description: "The value of this environment variable.",
  properties: { $env: { type: "string" }, default: {} },
  required: ["$env"],
  additionalProperties: false,
};

/** Any value may come from the environment, and a secret has to. */
function withVariables(schema: Json): Json {
  if (!isObject(schema)) return schema;
  return mapValues(schema, (value, key): Json => {
    if (key === "properties" && isObject(value)) return mapValues(value, orVariable);
    if (key === "items" || (key === "additionalProperties" && isObject(value))) return orVariable(value);
    return (key === "anyOf" || key === "oneOf") && Array.isArray(value) ? value.map(withVariables) : value;
  });
}

function orVariable(schema: Json): Json {
  if (!isObject(schema) || "const" in schema) return schema;
  const { description = "", writeOnly } = schema;
  return { description, anyOf: [...(writeOnly ? [] : [withVariables(schema)]), { $ref: "#/definitions/variable" }] };
}

function fileSchema(title: string, schema: z.ZodObject): JsonObject {
  const shape = z.strictObject(schema.shape);
  const plain = z.toJSONSchema(shape, { target: "draft-7", io: "input", unrepresentable: "any" }) as JsonObject;
  const { properties, ...rest } = withVariables(plain) as JsonObject;
  const known = { ...(properties as JsonObject), $schema: { type: "string" } };
  return {
    ...rest,
    title,
    properties: known,
    definitions: { ...(rest.definitions as JsonObject), variable: VARIABLE },
  };
}

/** For editors, by the kind of file. Manifests and blueprints have `manifestJsonSchema`. */
export const FILE_SCHEMAS = {
  settings: () => fileSchema("Headgate settings", settingsSchema),
  policy: () => fileSchema("Headgate policy", policySchema),
  tenant: () => fileSchema("Headgate tenant", tenantSchema),
  connection: () => fileSchema("Headgate connection profile", connectionInputSchema),
};
