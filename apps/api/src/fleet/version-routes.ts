import { draftVersionSchema } from "@headgate/shared";
import { z } from "zod";
import { unpinAll } from "../documents/revisions/index.ts";
import { type Api, routeGroup } from "../http/index.ts";
import { lockName } from "../platform/index.ts";
import { waitQuery } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import { planRestOf } from "./again.ts";
import { answerWithPlan, plannedOrPlanning } from "./planning/answer.ts";
import { draftVersions } from "./versions.ts";

const word = z.string().regex(/^[\w./-]{1,200}$/, "Give it as GET /fleet/versions does.");
const whichDraft = z.strictObject({ document: word, revision: word });

export function versionRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Fleet");
  const { db } = services.platform;

  routes.get("/fleet/versions", {
    access: "viewer",
    operationId: "listDraftVersions",
    summary: "List the drafts of blueprints and of the settings that tenants follow, newest first",
    description: "A tenant that is not listed for a document follows the saved one.",
    response: { 200: z.object({ items: z.array(draftVersionSchema) }) },
    handler: async ({ actor }) => ({ items: await draftVersions(db, actor) }),
  });

  routes.post("/fleet/versions/finish", {
    access: "planner",
    operationId: "finishVersion",
    summary: "Plan a draft that some tenants follow for all the others",
    description: "It leaves out tenants that follow a later draft of the blueprint.",
    body: whichDraft,
    querystring: waitQuery,
    response: plannedOrPlanning,
    handler: (request, reply) =>
      answerWithPlan(services, request, reply, planRestOf(services, request.actor, request.body)),
  });

  routes.post("/fleet/versions/move-back", {
    access: "owner",
    operationId: "moveVersionBack",
    summary: "Move the tenants that follow a draft back to the saved document",
    description: "It changes no server, and cancels a rollout of that draft which is under way.",
    body: whichDraft,
    response: { 200: z.object({ tenants: z.array(z.string()).describe("Those that it moved.") }) },
    async handler({ actor, body: { document, revision } }) {
      const moved = await db.$transaction(async (tx) => {
        await lockName(tx, document);
        return unpinAll(tx, actor, document, revision);
      });
      return { tenants: moved.map(({ slug }) => slug).sort() };
    },
  });
}
