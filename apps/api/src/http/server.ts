import { randomUUID } from "node:crypto";
import cookie from "@fastify/cookie";
import { MAX_BODY_BYTES } from "@headgate/shared";
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from "fastify";
import helmet from "helmet";
import type { Platform } from "../platform/index.ts";
import { readBodies } from "./bodies.ts";
import { pathOf } from "./console.ts";
import { answerError } from "./errors.ts";
import { writeAnswers } from "./long-answers.ts";
import { compileValidator } from "./validation.ts";

/** Fastify with Headgate's conventions, and no routes yet. */
export async function createServer({ config, log, background }: Platform): Promise<FastifyInstance> {
  const app = Fastify({
    loggerInstance: log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: "requestId" }),
    genReqId: ({ headers }) => /^[\w.:-]{1,100}$/.exec(String(headers["x-request-id"] ?? ""))?.[0] ?? randomUUID(),
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 300_000,
    trustProxy: config.trustProxy,
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: answerError,
  });
  app.setValidatorCompiler(compileValidator);
  writeAnswers(app);
  app.setErrorHandler(answerError);
  readBodies(app);

  await app.register(cookie);
  // Fastify's plugin for it would work the headers out again for each request.
  const setSecurityHeaders = helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // Mantine and CodeMirror write their styles into the page.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", "data:"],
        fontSrc: ["'self'", "data:"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    xFrameOptions: { action: "deny" },
    strictTransportSecurity: { includeSubDomains: false },
  });

  app.addHook("onRequest", (request, reply, done) => setSecurityHeaders(request.raw, reply.raw, () => done()));
  app.addHook("onRequest", async (request, reply) => {
    reply.header("x-request-id", request.id);
    if (request.method === "GET") reply.raw.once("close", background.giveWay());
  });
  app.addHook("onResponse", async (request, reply) => {
    const { method, actor } = request;
    const ms = Math.round(reply.elapsedTime);
    request.log.info({ method, path: pathOf(request), status: reply.statusCode, ms, actor: actor?.name }, "Request");
  });
  return app;
}
