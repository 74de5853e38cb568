import {
  accountUseSchema,
  adoptionRequestSchema,
  credentialRequestSchema,
  credentialSchema,
  issuedCredentialSchema,
  operatorAccountSchema,
} from "@headgate/shared";
import { z } from "zod";
import { findOperator, operatorParams, toAccess } from "../../documents/operators/index.ts";
import { tenantParams } from "../../documents/tenants/index.ts";
import {
  type Api,
  listOf,
  newestFirst,
  noContent,
  notFound,
  Problem,
  routeGroup,
  timeKey,
  toPage,
} from "../../http/index.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { accountRecords } from "../../nats/operator/accounts.ts";
import type { Feature, Services } from "../../state/index.ts";
import { accountsOf, chooseAccounts, makeTenantOf } from "./adoption.ts";
import { asTheServersSee } from "./connected.ts";
import { type CredentialRow, issueCredential, toAnswer } from "./credentials.ts";
import { keepSendingRevocations, revokeCredential } from "./revocation.ts";
import { useOf } from "./use.ts";

export const createAccounts = (services: Services): Feature => ({
  routes(api) {
    accountRoutes(api, services);
    credentialRoutes(api, services);
  },
  start: async () => keepSendingRevocations(services),
});

const unreachable =
  (lead = "") =>
  (error: unknown) =>
    Promise.reject(error instanceof NatsFailure ? new Problem(502, "unreachable", lead + error.message) : error);

function accountRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Operators");
  const { db, secrets } = services.platform;
  const listed = async (name: string) =>
    accountsOf(services, toAccess(await findOperator(db, name), secrets)).catch(unreachable());

  routes.get("/operators/:name/accounts", {
    access: "owner",
    operationId: "listOperatorAccounts",
    summary: "List the accounts on an operator's servers",
    params: operatorParams,
    response: { 200: z.object({ items: z.array(operatorAccountSchema) }) },
    handler: async ({ params }) => ({ items: await listed(params.name) }),
  });

  routes.post("/operators/:name/adopt", {
    access: "owner",
    operationId: "adoptAccounts",
    summary: "Make a tenant of each of an operator's accounts",
    description:
      'Each gets a profile, and a manifest "account" that adopts it when it is applied. The answer has every account that was asked for, with its tenant, and slug set where that is new.',
    params: operatorParams,
    body: adoptionRequestSchema,
    response: { 200: z.object({ items: z.array(operatorAccountSchema) }) },
    async handler({ actor, params, body }) {
      const items = chooseAccounts(await listed(params.name), body.accounts);
      for (const account of items) {
        const { slug } = account;
        if (slug) await makeTenantOf(services, actor, params.name, { ...account, slug }, body.blueprints ?? []);
        if (slug) Object.assign(account, { tenant: slug, pending: true });
      }
      return { items };
    },
  });

  routes.get("/tenants/:slug/accounts", {
    access: "viewer",
    operationId: "listTenantAccounts",
    summary: "List a tenant's accounts, each with its limits and its use",
    params: tenantParams,
    response: { 200: z.object({ items: z.array(accountUseSchema) }) },
    async handler({ actor, params }) {
      const state = await services.stateOf(actor, params.slug);
      const servers = services.serversOf(state);
      return { items: await Promise.all(accountRecords(state).map((record) => useOf(servers, record))) };
    },
  });
}

function credentialRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Credentials");
  const { db, standby } = services.platform;
  const url = "/tenants/:slug/credentials";
  const refuseOnStandby = async () => {
    if (await standby.holds())
      throw new Problem(409, "standby", 'This installation is on standby. Run "headgate take-over" first.');
  };

  routes.get(url, {
    access: "viewer",
    operationId: "listCredentials",
    summary: "List a tenant's credentials, newest first, with their open connections",
    params: tenantParams,
    ...listOf(credentialSchema, { user: z.string().max(100).optional() }),
    async handler({ actor, params, query }) {
      const state = await services.stateOf(actor, params.slug);
      const { where, ...order } = newestFirst(query);
      const rows = await db.credential.findMany({
        where: { ...where, tenantId: state.id, user: query.user },
        ...order,
      });
      const read = async ({ profile, account }: CredentialRow) =>
        [account, await asTheServersSee(services.serversOf(state).accountAt({ profile }, account))] as const;
      const seen = new Map(await Promise.all([...new Map(rows.map((row) => [row.account, row])).values()].map(read)));
      return toPage(rows, query.limit, timeKey, (row) => seen.get(row.account)?.(row) ?? toAnswer(row, null));
    },
  });

  routes.post(url, {
    access: "admin",
    operationId: "issueCredential",
    summary: "Issue a credential for one of a tenant's users",
    description: "The .creds file is shown once, and never stored.",
    params: tenantParams,
    body: credentialRequestSchema,
    response: { 201: issuedCredentialSchema },
    async handler({ actor, params, body }, reply) {
      const state = await services.stateOf(actor, params.slug);
      await refuseOnStandby();
      const issued = await issueCredential(services, actor, state, body).catch(unreachable());
      reply.code(201).header("cache-control", "no-store");
      return issued;
    },
  });

  routes.delete(`${url}/:id`, {
    access: "admin",
    operationId: "revokeCredential",
    summary: "Revoke a credential, and close its connections",
    description:
      "It waits for no run, approval or acknowledgement. After a 502, Headgate goes on telling the servers by itself.",
    params: tenantParams.extend({ id: z.string().max(100) }),
    response: noContent,
    async handler({ actor, params: { slug, id } }, reply) {
      const state = await services.stateOf(actor, slug);
      const row =
        z.guid().safeParse(id).success && (await db.credential.findFirst({ where: { id, tenantId: state.id } }));
      if (!row) throw notFound(`${slug} has no credential with that id.`);
      await refuseOnStandby();
      const lead =
        "The revocation is stored, and reaches the servers as soon as they answer. Until then the credential may work. ";
      await revokeCredential(services, actor, state, row).catch(unreachable(lead));
      return reply.code(204).send();
    },
  });
}
