import { finished } from "node:stream/promises";
import { formatSize, stringifyJson } from "@headgate/shared";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { errorCode, isDatabaseDown, NewerFormat } from "../platform/index.ts";
import { withLines } from "./bodies.ts";
import { Problem } from "./problem.ts";

const DISCARD_MS = 500;
/** Postgres's code for a character that it cannot store. The only one that the driver can send is U+0000. */
const BAD_CHARACTER = "22021";

export async function answerError(error: Error, request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  const problem = await withLines(toProblem(error, request), request);
  if (problem.status === 413) await discardBody(reply);
  if (problem.status === 401) reply.header("www-authenticate", "Bearer");
  if (problem.members.retryAfter) reply.header("retry-after", problem.members.retryAfter);
  return reply.code(problem.status).type("application/problem+json").send(stringifyJson(problem.toBody()));
}

/** Hanging up on a caller who is still sending would show them a broken pipe, and not the answer. */
async function discardBody(reply: FastifyReply): Promise<void> {
  reply.removeHeader("connection");
  await finished(reply.request.raw.resume(), { signal: AbortSignal.timeout(DISCARD_MS) }).catch(() => {});
}

function toProblem(error: Error, request: FastifyRequest): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof NewerFormat) return new Problem(409, "newer-format", error.message);
  const { statusCode = 500 } = error as FastifyError;
  if (statusCode === 413) {
    return new Problem(
      413,
      "too-large",
      `The body is over the limit of ${formatSize(request.routeOptions.bodyLimit)}. Send less at once.`,
    );
  }
  if (statusCode === 415) return new Problem(415, "unsupported-media-type", "The Content-Type header is malformed.");
  if (statusCode < 500) return new Problem(statusCode, "bad-request", error.message);
  if (errorCode(error) === BAD_CHARACTER) {
    const detail = "A name or text holds the character U+0000, which cannot be stored. Remove it.";
    return new Problem(422, "invalid", detail, { errors: [{ pointer: "", detail }] });
  }
  if (isDatabaseDown(error)) {
    request.log.warn({ err: error }, "The database does not answer");
    return new Problem(503, "unavailable", "Headgate cannot reach its database. Try again.", { retryAfter: 1 });
  }
  request.log.error({ err: error }, "A request failed");
  return new Problem(500, "internal", `Headgate met an unexpected fault. Its log has it under ${request.id}.`);
}
