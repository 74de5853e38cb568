import type { FastifyInstance } from "fastify";
import { accessRoutes } from "./access/index.ts";
import type { Features } from "./features/index.ts";
import { describeRoutes, serveReference } from "./features/reference/index.ts";
import { API_PREFIX, type Api, answerNotModified, createServer, healthRoutes, serveConsole } from "./http/index.ts";
import type { Platform } from "./platform/index.ts";

/** Everything that answers on the port. */
export async function createApp(platform: Platform, features: Features, adminToken: string): Promise<FastifyInstance> {
  const app = await createServer(platform);
  healthRoutes(app, platform);
  await app.register(
    async (api: Api) => {
      answerNotModified(api);
      await describeRoutes(api);
      accessRoutes(api, platform, adminToken);
      features.routes(api);
    },
    { prefix: API_PREFIX },
  );
  serveReference(app);
  await serveConsole(app);
  return app;
}
