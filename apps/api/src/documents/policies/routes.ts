import { documentNameSchema, isObject, type Policy, type PolicySource, policySchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import {
  type Api,
  checkPreconditions,
  cursorKey,
  documentRoutes,
  listOf,
  readPolicy,
  requestedDocument,
  routeGroup,
  toPage,
  valid,
  writeDocument,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import {
  answerManifest,
  columnsOf,
  HEADING,
  READ_DESCRIPTION,
  toHeading,
  WRITE_DESCRIPTIONS,
  withBody,
} from "../manifests/index.ts";
import { policySource } from "./saved.ts";
import { deletePolicy, findPolicy, lockPolicy, type PolicyRow, savePolicy } from "./service.ts";

const READ_ONLY = Object.keys(HEADING);
const answer = policySchema.extend(HEADING).meta({ id: "Policy" });
const summarySchema = z
  .object({ ...HEADING, description: z.string().optional(), rules: z.array(z.string()).describe("Their names.") })
  .meta({ id: "PolicySummary" });

export function policyRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Policies");
  routes.get("/policies", {
    access: "viewer",
    operationId: "listPolicies",
    summary: "List the policies",
    ...listOf(summarySchema),
    async handler({ query: { limit, cursor } }) {
      const where = { name: { gt: cursorKey(cursor) } };
      const rows = await db.policy.findMany({ where, orderBy: { name: "asc" }, take: limit + 1 });
      return toPage(rows, limit, (row) => row.name, summarise);
    },
  });

  documentRoutes(routes, {
    id: "Policy",
    noun: "a policy",
    url: "/policies/:name",
    params: z.object({ name: documentNameSchema }),
    input: policySchema,
    answer,
    read: {
      access: "viewer",
      description: READ_DESCRIPTION,
      handler: async ({ params }, reply) => answerManifest<Policy>(reply, await findPolicy(db, params.name)),
    },
    write: {
      access: "owner",
      keepsYaml: true,
      ...WRITE_DESCRIPTIONS,
      async handler(request, reply) {
        const { name } = request.params;
        const saved = await writeDocument(db, reply, {
          lock: (tx) => lockPolicy(tx, name),
          read: (tx) => tx.policy.findUnique({ where: { name } }),
          build: (current) => requestedPolicy(request, current).then(columnsOf),
          save: (tx, columns) => savePolicy(tx, request.actor, name, columns),
        });
        return answerManifest<Policy>(reply, saved);
      },
    },
    remove: {
      access: "owner",
      summary: "Delete a policy",
      async handler(request) {
        const { name } = request.params;
        await db.$transaction(async (tx) => {
          await lockPolicy(tx, name);
          checkPreconditions(request, (await findPolicy(tx, name)).etag);
          await deletePolicy(tx, request.actor, name);
        });
      },
    },
  });
}

async function requestedPolicy(request: FastifyRequest, row: PolicyRow | null): Promise<PolicySource> {
  const current = row && request.method === "PATCH" ? policySource(row) : undefined;
  const given = requestedDocument(request, current?.body, READ_ONLY);
  const source = valid(await readPolicy(given));
  return isObject(given) ? withBody(current, source.body) : source;
}

function summarise(row: PolicyRow) {
  const { description, rules } = policySource(row).body;
  return { ...toHeading(row), description, rules: rules.map(({ name }) => name) };
}
