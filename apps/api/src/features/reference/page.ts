import { createReadStream } from "node:fs";
import type { FastifyInstance } from "fastify";
import { API_PREFIX } from "../../http/index.ts";
import { assetPath } from "../../platform/index.ts";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Headgate API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api/reference/swagger-ui.css">
<main id="reference"></main>
<script src="/api/reference/swagger-ui-bundle.js"></script>
<script src="/api/reference/start.js"></script>
</html>
`;

// A file of its own, since the security policy runs no inline script.
const START = `SwaggerUIBundle({
  dom_id: "#reference",
  url: "${API_PREFIX}/openapi.json",
  deepLinking: true,
  filter: true,
  validatorUrl: null,
});
`;

const FILES = { "swagger-ui.css": "text/css", "swagger-ui-bundle.js": "text/javascript" };

/** The OpenAPI document as a page that can send requests. It loads nothing from elsewhere. */
export function serveReference(app: FastifyInstance): void {
  app.get("/api", (_, reply) => reply.redirect("/api/reference"));
  app.get("/api/reference", (_, reply) => reply.type("text/html; charset=utf-8").send(PAGE));
  app.get("/api/reference/start.js", (_, reply) => reply.type("text/javascript").send(START));
  for (const [file, type] of Object.entries(FILES)) {
    app.get(`/api/reference/${file}`, (_, reply) =>
      reply.type(`${type}; charset=utf-8`).send(createReadStream(assetPath(`reference/${file}`))),
    );
  }
}
