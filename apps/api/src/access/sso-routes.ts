import { parseJson, SSO_FAILURES, type SsoFailure, stringifyJson } from "@headgate/shared";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { type Api, notFound, pathOf, routeGroup } from "../http/index.ts";
import type { Platform, rows, Tx } from "../platform/index.ts";
import { fromRequest } from "./actor.ts";
import { audit } from "./audit.ts";
import { userActor } from "./credentials.ts";
import { findByEmail } from "./emails.ts";
import { isLapsed } from "./grants.ts";
import { cookieOptions, startSession } from "./sessions.ts";
import type { SignInLimit } from "./sign-in-limit.ts";
import { grantForGroups, type SsoConfig } from "./sso-config.ts";
import { type Account, type Attempt, CALLBACK_PATH } from "./sso-provider.ts";
import { SsoRenewals } from "./sso-renewal.ts";
import { auditUser, lockUsers } from "./users.ts";

export const SSO_START_PATH = "/sso/start";

const COOKIE = "headgate_sso";
const ATTEMPT_SECONDS = 600;
/** A path on this site: `//host` and `/\host` lead elsewhere. */
const LOCAL_PATH = /^\/(?![/\\])[\x21-\x7e]*$/;

const response = { 302: z.undefined().describe("On to the next page. A failure leads to /sign-in?error=CODE.") };

/** Kept in a sealed cookie, so that any replica can finish it. */
interface Pending extends Attempt {
  next: string;
  until: number;
}

export function ssoRoutes(api: Api, platform: Platform, sso: SsoConfig | undefined, limit: SignInLimit): void {
  const routes = routeGroup(api, "Sessions");
  const { db, secrets, config } = platform;
  const renewals = sso && new SsoRenewals(platform, sso);
  const provider = renewals?.provider;
  const notSetUp = () => notFound("Single sign-on is not set up.");

  function pendingAttempt({ cookies }: FastifyRequest): Pending | undefined {
    try {
      const pending = parseJson<Pending>(secrets.open(cookies[COOKIE] ?? "", COOKIE));
      return pending.until > Date.now() ? pending : undefined;
    } catch {
      return undefined;
    }
  }

  async function fail(reply: FastifyReply, failure: SsoFailure, name = "anonymous") {
    const actor = fromRequest({ name }, reply.request);
    await audit(db, { actor, action: "session.refuse", detail: SSO_FAILURES[failure] });
    return reply.redirect(`/sign-in?error=${failure}`);
  }

  routes.get(SSO_START_PATH, {
    access: "public",
    operationId: "startSso",
    summary: "Send the browser to the single sign-on provider",
    querystring: z.object({ next: z.string().max(2000).optional().describe("The console's page to end on.") }),
    response,
    async handler(request, reply) {
      if (!provider) throw notSetUp();
      const begun = await provider.begin().catch((err) => request.log.warn({ err }, "Single sign-on could not begin"));
      if (!begun) return reply.redirect("/sign-in?error=provider");
      const next = LOCAL_PATH.exec(request.query.next ?? "")?.[0] ?? "/";
      const pending: Pending = { ...begun.attempt, next, until: Date.now() + ATTEMPT_SECONDS * 1000 };
      const options = { ...cookieOptions(request, config), maxAge: ATTEMPT_SECONDS };
      return reply.setCookie(COOKIE, secrets.seal(stringifyJson(pending), COOKIE), options).redirect(begun.url);
    },
  });

  routes.get(CALLBACK_PATH, {
    access: "public",
    operationId: "finishSso",
    summary: "Take the provider's answer, and sign in",
    response,
    async handler(request, reply) {
      if (!provider || !renewals) throw notSetUp();
      const pending = pendingAttempt(request);
      reply.clearCookie(COOKIE, cookieOptions(request, config));
      const account = await limit.unguessable(request, async () => {
        const search = request.url.slice(pathOf(request).length);
        return (
          pending && provider.finish(search, pending).catch((err) => request.log.warn({ err }, "Single sign-on failed"))
        );
      });
      if (!pending || !account) return fail(reply, pending ? "provider" : "expired");
      const user = await db.$transaction((tx) => admit(tx, request, renewals, account));
      if (typeof user === "string") return fail(reply, user, account.email);
      await startSession(platform, reply, userActor(user), { method: "With single sign-on." });
      return reply.redirect(pending.next);
    },
  });
}

/** Finds or makes the account's user, with the role that its groups give today. */
async function admit(
  tx: Tx,
  request: FastifyRequest,
  renewals: SsoRenewals,
  account: Account,
): Promise<rows.User | SsoFailure> {
  const { subject: ssoSubject, email } = account;
  if (!email) return "no-email";
  await lockUsers(tx);
  const known = await tx.user.findUnique({ where: { ssoSubject } });
  const grant = grantForGroups(renewals.config.roles, account.groups ?? []);
  if (!grant && !known) return "no-role";
  const namesake = await findByEmail(tx, email);
  if (!known && namesake && (namesake.ssoSubject || !account.emailVerified)) return "email-taken";
  const before = known ?? namesake ?? undefined;
  if (before?.disabled) return "disabled";

  const data = {
    ssoSubject,
    email: before && namesake ? before.email : email,
    name: account.name ?? email,
    ...renewals.confirmed(account.groups),
    passwordHash: null,
    inviteHash: null,
  };
  const user = before ? await tx.user.update({ where: { id: before.id }, data }) : await tx.user.create({ data });
  await auditUser(tx, fromRequest(userActor(user), request), before, user);
  // This sign-in may be another browser's, so it revives no session that had lapsed.
  if (!grant || !known || isLapsed(known)) await tx.session.deleteMany({ where: { userId: user.id } });
  if (grant && account.refreshToken) await renewals.keep(tx, user.id, account.refreshToken);
  return grant ? user : "no-role";
}
