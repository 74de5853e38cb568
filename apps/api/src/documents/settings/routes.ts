import { jsonObjectSchema, parseSettings, settingsSchema } from "@headgate/shared";
import {
  type Api,
  checkedByHandler,
  checkPreconditions,
  noContent,
  requestedDocument,
  setEtag,
  valid,
  WRITES,
  writeDocument,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import { DEFAULT_SETTINGS, lockSettings, readSettings, saveSettings } from "./service.ts";
import { moveBackQuery, refuseMovingBack } from "./unpin.ts";

const tags = ["Settings"];
const response = { 200: settingsSchema.meta({ id: "Settings" }) };

export function settingsRoutes(api: Api, { db }: Platform): void {
  api.get(
    "/settings",
    {
      config: { access: "viewer" },
      schema: { operationId: "getSettings", summary: "Read the settings", tags, response },
    },
    async (_request, reply) => {
      const { body, etag } = await readSettings(db);
      setEtag(reply, etag);
      return body;
    },
  );

  for (const { method, verb, summary } of WRITES) {
    const body = checkedByHandler(method === "PUT" ? settingsSchema : jsonObjectSchema);
    api.route({
      method,
      url: "/settings",
      config: { access: "owner" },
      schema: {
        operationId: `${verb}Settings`,
        summary: `${summary} the settings`,
        tags,
        querystring: moveBackQuery,
        body,
        response,
      },
      async handler(request, reply) {
        const saved = await writeDocument(db, reply, {
          lock: lockSettings,
          read: readSettings,
          build: (current) => valid(parseSettings(requestedDocument(request, current?.body, []))),
          async save(tx, settings) {
            if (request.query.moveBack === "false") await refuseMovingBack(tx, "settings");
            return saveSettings(tx, request.actor, settings);
          },
        });
        return saved.body;
      },
    });
  }

  api.delete(
    "/settings",
    {
      config: { access: "owner" },
      schema: { operationId: "deleteSettings", summary: "Put the defaults back", tags, response: noContent },
    },
    async (request, reply) => {
      await db.$transaction(async (tx) => {
        await lockSettings(tx);
        checkPreconditions(request, (await readSettings(tx)).etag);
        await saveSettings(tx, request.actor, DEFAULT_SETTINGS);
      });
      return reply.code(204).send();
    },
  );
}
