import type {
  FastifyContextConfig,
  FastifySchema,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
  RouteGenericInterface,
  RouteHandlerMethod,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Api } from "./api.ts";

type Handler<Schema extends FastifySchema> = RouteHandlerMethod<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  RouteGenericInterface,
  unknown,
  Schema,
  ZodTypeProvider
>;

export type RouteAccess = FastifyContextConfig & Required<Pick<FastifyContextConfig, "access">>;

/** Who may call a route, what the reference says of it, and the schemas that check it and type its handler. */
interface Route<Params, Query, Body, Response> extends RouteAccess {
  bodyLimit?: number;
  operationId: string;
  summary: string;
  description?: string;
  produces?: string[];
  params?: Params;
  querystring?: Query;
  body?: Body;
  response: Response;
  handler: NoInfer<Handler<{ params: Params; querystring: Query; body: Body; response: Response }>>;
}

/** Adds routes that the reference lists under `tag`. */
export function routeGroup(api: Api, tag: string) {
  const adder =
    (method: string) =>
    <Params, Query, Body, Response>(url: string, route: Route<Params, Query, Body, Response>): void => {
      const { access, ownManifests, keepsYaml, bodyLimit, handler, ...schema } = route;
      const config = { access, ownManifests, keepsYaml };
      api.route({ method, url, config, bodyLimit, schema: { ...schema, tags: [tag] }, handler: handler as never });
    };
  return { get: adder("GET"), post: adder("POST"), put: adder("PUT"), patch: adder("PATCH"), delete: adder("DELETE") };
}

export type RouteGroup = ReturnType<typeof routeGroup>;
