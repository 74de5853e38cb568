import { checkWith } from "@headgate/shared";
import type { FastifySchemaCompiler } from "fastify";
import { z } from "zod";
import { invalid, notFound } from "./problem.ts";

const unchecked = new WeakSet<z.ZodType>();

/** A body that the OpenAPI document describes by `schema`, and that the handler checks for itself. */
export function checkedByHandler(schema: z.ZodType): z.ZodType<unknown> {
  const copy = z.clone(schema);
  unchecked.add(copy);
  return copy;
}

export const compileValidator: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart, method }) =>
  (value) => {
    const result = unchecked.has(schema) ? ({ ok: true, value } as const) : checkWith(schema, value);
    if (result.ok) return { value: result.value };
    if (httpPart === "body") return { error: invalid(result.issues) };
    const place = httpPart === "querystring" ? "query" : httpPart === "params" ? "path" : "headers";
    const issues = result.issues.map((issue) => ({ ...issue, document: place }));
    // An invalid name in the path is 422 for a write, which could create it, and otherwise 404.
    const absent = place === "path" && method !== "PUT" && method !== "PATCH";
    return { error: absent ? notFound(`There is nothing at this address. ${issues[0]?.detail}`) : invalid(issues) };
  };
