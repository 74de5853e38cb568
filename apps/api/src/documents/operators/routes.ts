import {
  checkWith,
  documentNameSchema,
  equal,
  operatorCheckSchema,
  operatorInputSchema,
  operatorSchema,
  pickKeys,
} from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import {
  type Api,
  checkedByHandler,
  checkPreconditions,
  cursorKey,
  documentRoutes,
  listOf,
  requestedDocument,
  routeGroup,
  setEtag,
  toPage,
  valid,
  writeDocument,
} from "../../http/index.ts";
import { keyFromSeed } from "../../nats/nkey.ts";
import { checkOperator } from "../../nats/operator/check.ts";
import type { NatsPool } from "../../nats/pool.ts";
import { lockName, type Platform, type SecretBox } from "../../platform/index.ts";
import { countTenants, deleteOperator, findOperator, saveOperator } from "./service.ts";
import { accessOf, type OperatorRow, type OperatorState, toAccess, toAnswer, toState } from "./stored.ts";
import { updatedOperator } from "./update.ts";

const url = "/operators/:name";
export const operatorParams = z.object({ name: documentNameSchema });
const READ_ONLY = ["name", "secrets", "signingPublicKey", "tenants", "updatedAt"];

export function operatorRoutes(api: Api, platform: Platform, pool: NatsPool): void {
  const routes = routeGroup(api, "Operators");
  const { db, secrets } = platform;
  const answer = async (row: OperatorRow) => toAnswer(row, await countTenants(db, row.name));

  routes.get("/operators", {
    access: "owner",
    operationId: "listOperators",
    summary: "List the operators",
    ...listOf(operatorSchema),
    async handler({ query: { limit, cursor } }) {
      const where = { name: { gt: cursorKey(cursor) } };
      const page = toPage(
        await db.operator.findMany({ where, orderBy: { name: "asc" }, take: limit + 1 }),
        limit,
        (row) => row.name,
      );
      return { ...page, items: await Promise.all(page.items.map(answer)) };
    },
  });

  documentRoutes(routes, {
    id: "Operator",
    noun: "an operator",
    url,
    params: operatorParams,
    input: operatorInputSchema,
    answer: operatorSchema,
    read: {
      access: "owner",
      description: "Secrets are never returned.",
      async handler({ params: { name } }, reply) {
        const row = await findOperator(db, name);
        setEtag(reply, row.etag);
        return answer(row);
      },
    },
    write: {
      access: "owner",
      description:
        "A secret that is left out is kept, unless the write adds to servers or weakens tls. Saving does not dial. After a new signingKey, plans show each account being signed again.",
      async handler(request, reply) {
        const { actor, params } = request;
        const saved = await writeDocument(db, reply, {
          lock: (tx) => lockName(tx, `operator/${params.name}`),
          read: (tx) => tx.operator.findUnique({ where: params }),
          build: (current) => requestedOperator(request, current, secrets),
          save: (tx, state) => saveOperator(platform, tx, actor, params.name, state),
        });
        return answer(saved);
      },
    },
    remove: {
      access: "owner",
      summary: "Delete an operator",
      description: "409 while a profile names it. Nothing changes on the servers.",
      async handler(request) {
        await db.$transaction(async (tx) => {
          await lockName(tx, `operator/${request.params.name}`);
          const row = await findOperator(tx, request.params.name);
          checkPreconditions(request, row.etag);
          await deleteOperator(tx, request.actor, row);
        });
      },
    },
  });

  routes.post(`${url}/check`, {
    access: "owner",
    operationId: "checkOperator",
    summary: "Check an operator's system user, signing key and resolver",
    description: "Answers 200 whether or not they work. With a body, it checks what a PUT of that body would save.",
    params: operatorParams,
    body: checkedByHandler(operatorInputSchema),
    response: { 200: operatorCheckSchema },
    async handler(request) {
      const { name } = request.params;
      if (equal(request.body, {})) return checkOperator(pool, toAccess(await findOperator(db, name), secrets));
      const state = requestedOperator(request, await db.operator.findUnique({ where: { name } }), secrets);
      const body = { settings: state.settings, signingPublicKey: keyFromSeed(state.signingKey).publicKey };
      return checkOperator(
        pool,
        accessOf(name, "", body, () => state),
      );
    },
  });
}

function requestedOperator(request: FastifyRequest, row: OperatorRow | null, box: SecretBox): OperatorState {
  const stored = row ? toState(row, box) : undefined;
  const patched = stored && pickKeys<unknown>(stored.settings, (key) => key !== "auth");
  const input = valid(checkWith(operatorInputSchema, requestedDocument(request, patched, READ_ONLY)));
  return valid(updatedOperator(input, stored));
}
