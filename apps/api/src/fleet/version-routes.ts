import { draftVersionSchema } from "@headgate/shared";
import { z } from "zod";
import type { Api } from "../http/index.ts";
import { lockName, type Platform } from "../platform/index.ts";
import { unpinAll } from "../settings/index.ts";
import { draftVersions } from "./versions.ts";

const tags = ["Fleet"];
const word = z.string().regex(/^[\w./-]{1,200}$/, "Give it as GET /fleet/versions does.");

export function versionRoutes(api: Api, { db }: Platform): void {
  api.get(
    "/fleet/versions",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "listDraftVersions",
        summary: "List the drafts of blueprints and of the settings that tenants follow, newest first",
        description: "A tenant that is not listed for a document follows the saved one.",
        tags,
        response: { 200: z.object({ items: z.array(draftVersionSchema) }) },
      },
    },
    async ({ actor }) => ({ items: await draftVersions(db, actor) }),
  );

  api.post(
    "/fleet/versions/move-back",
    {
      config: { access: "owner" },
      schema: {
        operationId: "moveVersionBack",
        summary: "Move the tenants that follow a draft back to the saved document",
        description: "It changes no server, and cancels a rollout of that draft which is under way.",
        tags,
        body: z.strictObject({ document: word, revision: word }),
        response: { 200: z.object({ tenants: z.array(z.string()).describe("Those that it moved.") }) },
      },
    },
    async ({ actor, body: { document, revision } }) => {
      const moved = await db.$transaction(async (tx) => {
        await lockName(tx, document);
        return unpinAll(tx, actor, document, revision);
      });
      return { tenants: moved.map(({ slug }) => slug).sort() };
    },
  );
}
