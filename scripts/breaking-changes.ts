// biome-ignore lint/suspicious/noExplicitAny: any part of an OpenAPI document
type Node = Record<string, any>;
type Direction = "request" | "answer";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
const ACCESS = ["public", "viewer", "planner", "operator", "admin", "owner"];

const entries = (node: Node | undefined) => Object.entries<Node>(node ?? {});
const without = (all: unknown[] = [], some: unknown[] = []) => all.filter((item) => !some.includes(item));
const valuesOf = (schema: Node): unknown[] | undefined =>
  schema.enum ?? ("const" in schema ? [schema.const] : undefined);

/** What a caller who relies on the OpenAPI document `before` can no longer send, or count on reading, in `after`. */
export function breakingChanges(before: Node, after: Node): string[] {
  /** A schema as a list of alternatives, each with at most one type. */
  function branches(document: Node, schema: Node): Node[] {
    if (schema.$ref) return branches(document, document.components.schemas[schema.$ref.split("/").at(-1)]);
    const alternatives = schema.anyOf ?? schema.oneOf ?? (schema.allOf?.length === 1 ? schema.allOf : undefined);
    if (alternatives) return alternatives.flatMap((each: Node) => branches(document, each));
    return [schema.type].flat().map((type) => ({ ...schema, type }));
  }

  function* compare(was: Node, is: Node, direction: Direction, at: string): Generator<string> {
    const [old, fresh] = [branches(before, was), branches(after, is)];
    for (const branch of old) {
      const kin = fresh.filter(
        ({ type }) => type === branch.type || (direction === "request" && takes(type, branch.type)),
      );
      const attempts = kin.map((other) => [...compareBranch(branch, other, direction, at)]);
      yield* attempts.sort((a, b) => a.length - b.length)[0] ?? [`${at} can no longer be ${branch.type ?? "anything"}`];
    }
    for (const { type } of direction === "answer" ? fresh : []) {
      if (!old.some((branch) => takes(branch.type, type))) yield `${at} can now be ${type ?? "anything"}`;
    }
  }

  function* compareBranch(was: Node, is: Node, direction: Direction, at: string): Generator<string> {
    for (const [name, property] of entries(was.properties)) {
      if (is.properties?.[name]) yield* compare(property, is.properties[name], direction, `${at}.${name}`);
      else yield `${at}.${name} is gone`;
    }
    for (const key of ["items", "additionalProperties", "propertyNames"]) {
      if (is[key]) yield* compare(was[key] || {}, is[key], direction, `${at}[]`);
    }
    const [allowed, had] = [valuesOf(is), valuesOf(was)];
    for (const value of allowed ? without(had, allowed) : []) yield `${at} can no longer be ${JSON.stringify(value)}`;
    if (direction === "request") yield* newDemands(was, is, at);
    else for (const name of without(was.required, is.required)) yield `${at}.${name} can now be absent`;
  }

  function* compareContent(was: Node | undefined, is: Node | undefined, direction: Direction, at: string) {
    for (const [type, { schema = {} }] of entries(was?.content)) {
      if (is?.content?.[type]) yield* compare(schema, is.content[type].schema ?? {}, direction, at);
      else yield `${at} can no longer be ${type}`;
    }
  }

  function* compareOperation(was: Node, is: Node, at: string): Generator<string> {
    if (was.operationId !== is.operationId) yield `${at} is no longer named ${was.operationId}`;
    if (ACCESS.indexOf(is["x-access"]) > ACCESS.indexOf(was["x-access"])) yield `${at} needs a higher role`;
    const parameter = (operation: Node, like: Node) =>
      operation.parameters?.find((each: Node) => each.name === like.name && each.in === like.in);
    for (const old of was.parameters ?? []) {
      const kept = parameter(is, old);
      if (kept) yield* compare(old.schema, kept.schema, "request", `${at} ${old.name}`);
      else yield `${at} ${old.name} is gone`;
    }
    for (const fresh of is.parameters ?? []) {
      if (fresh.required && !parameter(was, fresh)?.required) yield `${at} ${fresh.name} is now required`;
    }
    if (is.requestBody?.required && !was.requestBody?.required) yield `${at} body is now required`;
    yield* compareContent(was.requestBody, is.requestBody, "request", `${at} body`);
    for (const [status, answer] of entries(was.responses)) {
      if (is.responses[status]) yield* compareContent(answer, is.responses[status], "answer", `${at} ${status}`);
      else yield `${at} ${status} is gone`;
    }
  }

  return entries(before.paths).flatMap(([path, operations]) =>
    entries(operations).flatMap(([method, operation]) => {
      const [at, kept] = [`${method.toUpperCase()} ${path}`, after.paths[path]?.[method]];
      return kept ? [...compareOperation(operation, kept, at)] : [`${at} is gone`];
    }),
  );
}

function takes(wide: string | undefined, narrow: string | undefined): boolean {
  return wide === undefined || wide === narrow || (wide === "number" && narrow === "integer");
}

function* newDemands(was: Node, is: Node, at: string): Generator<string> {
  for (const name of without(is.required, was.required)) yield `${at}.${name} is now required`;
  if (valuesOf(is) && !valuesOf(was)) yield `${at} takes only listed values`;
  if (is.additionalProperties === false && was.additionalProperties !== false) yield `${at} refuses other keys`;
  const stricter = [
    ...LOWER_BOUNDS.filter((key) => is[key] > (was[key] ?? Number.NEGATIVE_INFINITY)),
    ...UPPER_BOUNDS.filter((key) => is[key] < (was[key] ?? Number.POSITIVE_INFINITY)),
    ...["pattern", "format"].filter((key) => is[key] && is[key] !== was[key]),
  ];
  for (const key of stricter) yield `${at} has a stricter ${key}`;
}
