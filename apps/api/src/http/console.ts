import { existsSync } from "node:fs";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { assetPath } from "../platform/index.ts";
import { API_PREFIX } from "./api.ts";
import { notFound, Problem } from "./problem.ts";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

/** Serves the console's files, and its one page for any other address that a browser opens. */
export async function serveConsole(app: FastifyInstance): Promise<void> {
  const root = assetPath("console");
  const built = existsSync(root);
  if (built) {
    // The names of the assets hold a digest of their content.
    await app.register(fastifyStatic, {
      root,
      wildcard: false,
      index: false,
      preCompressed: true,
      globIgnore: ["**/*.gz", "**/*.br", "index.html"],
      maxAge: "365d",
      immutable: true,
      logLevel: "warn",
    });
  }

  app.setNotFoundHandler(async (request, reply) => {
    const path = pathOf(request);
    const isPage = /^(GET|HEAD)$/.test(request.method) && !/^\/(api|assets)(\/|$)/.test(path);
    if (isPage && built) return reply.sendFile("index.html", { maxAge: 0, immutable: false });
    if (isPage && path === "/") throw notFound("This build has no console.");
    const allowed = METHODS.filter((method) => app.findRoute({ method, url: path }));
    if (allowed.length === 0)
      throw notFound(`There is no such route. They are listed at /api/reference and ${API_PREFIX}/openapi.json.`);
    reply.header("allow", allowed.join(", "));
    throw new Problem(405, "method-not-allowed", `This address takes ${allowed.join(", ")}, not ${request.method}.`);
  });
}

/** Without the query, which may hold a sign-on code. */
export function pathOf(request: FastifyRequest): string {
  return request.url.split("?", 1)[0] ?? "";
}
