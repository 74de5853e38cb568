import Fastify from "fastify";
import { expect, test } from "vitest";
import { guardRoutes } from "../src/access/guard.ts";

test("a route that does not say who may call it cannot be registered", () => {
  const api = Fastify();
  guardRoutes(api, { config: { requestsPerMinute: 1 }, events: { subscribe() {} } }, undefined);
  expect(() => api.get("/open", () => "")).toThrow("GET /open must declare config.access");
});
