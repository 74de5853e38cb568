import { formatCount } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { type Api, Problem, pathOf } from "../http/index.ts";
import type { Config, Platform } from "../platform/index.ts";
import { type Actor, fromRequest } from "./actor.ts";
import { audit } from "./audit.ts";
import { authorize, Refusal } from "./authorize.ts";
import type { Credentials } from "./credentials.ts";
import { RateLimit } from "./rate-limit.ts";
import { SESSION_COOKIE } from "./sessions.ts";
import type { SignInLimit } from "./sign-in-limit.ts";

/** The log cannot be pruned, so a caller in a loop must not be able to fill it. */
const AUDITED_REFUSALS_PER_MINUTE = { known: 600, anonymous: 60 };

/** Checks every request against its route's `access` before its body is read, and audits each refusal. */
export function guardRoutes(
  api: Api,
  { config, db, events }: Platform,
  credentials: Credentials,
  limit: SignInLimit,
): void {
  const requests = new RateLimit(events, "requests", config.requestsPerMinute, 60);
  const refusals = new RateLimit(events, "refusals", AUDITED_REFUSALS_PER_MINUTE.known, 60);
  const anonymousRefusals = new RateLimit(events, "anonymous", AUDITED_REFUSALS_PER_MINUTE.anonymous, 60);

  api.decorateRequest("actor");
  api.addHook("onRoute", ({ method, url, config: route }) => {
    if (!route?.access) throw new Error(`${method} ${url} must declare config.access.`);
  });

  api.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store");
    const { access = "owner", ownManifests } = request.routeOptions.config;
    if (!request.headers.authorization) refuseCrossSite(request, config);
    if (access === "public") return;
    const actor = fromRequest(await identify(request, credentials, limit), request);
    request.actor = actor;
    if (config.requestsPerMinute > 0) {
      const over = `This is over the limit of ${formatCount(config.requestsPerMinute, "request")} a minute.`;
      await requests.spend(actor.tokenId ?? actor.person, over);
    }
    authorize(actor, access, (request.params as { slug?: string }).slug, { ownManifests });
  });

  api.addHook("onError", async (request, _reply, error) => {
    if (!(error instanceof Refusal)) return;
    const actor: Actor | undefined = request.actor;
    const within = actor ? refusals.allows(actor.tokenId ?? actor.person) : anonymousRefusals.allows(request.ip);
    if (!(await within)) return;
    const entry = {
      actor: actor ?? fromRequest({ name: "anonymous" }, request),
      action: "request.refuse",
      // A tenant's users can read its audit entries, so an outsider's attempt is recorded without the tenant.
      tenant: error.status === 404 ? undefined : error.tenant?.replaceAll("\0", ""),
      target: `${request.method} ${pathOf(request).slice(0, 300)}`,
      detail: error.status === 404 ? "The tenant is hidden from this caller." : error.audited.replaceAll("\0", ""),
    };
    await audit(db, entry).catch((err) => request.log.error({ err }, "Could not audit a refusal"));
  });
}

async function identify(request: FastifyRequest, credentials: Credentials, limit: SignInLimit): Promise<Actor> {
  const { headers, cookies } = request;
  if (headers.authorization) {
    const token = /^Bearer\s+(\S+)\s*$/i.exec(headers.authorization)?.[1];
    if (!token) throw new Problem(401, "unauthenticated", 'The Authorization header must read "Bearer TOKEN".');
    return limit.token(request, token, credentials);
  }
  const secret = cookies[SESSION_COOKIE];
  if (!secret) throw new Problem(401, "unauthenticated", 'Sign in, or send the header "Authorization: Bearer TOKEN".');
  const actor = await credentials.ofSession(secret);
  if (!actor) throw new Problem(401, "unauthenticated", "This session has ended. Sign in again.");
  return actor;
}

/** A browser says where a request comes from, and sends its cookie whoever asks. Other clients do neither. */
function refuseCrossSite({ method, headers, host }: FastifyRequest, { publicUrl }: Config): void {
  if (method === "GET" || method === "HEAD") return;
  const { origin, "sec-fetch-site": site } = headers;
  const ours = site
    ? site === "same-origin" || site === "none"
    : !origin || origin === publicUrl || URL.parse(origin)?.host === host;
  if (!ours) throw new Refusal(403, "cross-site", "A page on another site cannot act with your session.");
}
