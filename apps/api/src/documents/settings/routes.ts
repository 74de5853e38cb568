import { parseSettings, settingsSchema } from "@headgate/shared";
import {
  type Api,
  checkPreconditions,
  documentRoutes,
  requestedDocument,
  routeGroup,
  setEtag,
  valid,
  writeDocument,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import { DEFAULT_SETTINGS, moveBackQuery, refuseMovingBack } from "../revisions/index.ts";
import { lockSettings, readSettings, saveSettings } from "./service.ts";

export function settingsRoutes(api: Api, { db }: Platform): void {
  documentRoutes(routeGroup(api, "Settings"), {
    id: "Settings",
    noun: "the settings",
    url: "/settings",
    input: settingsSchema,
    answer: settingsSchema.meta({ id: "Settings" }),
    read: {
      access: "viewer",
      async handler(_request, reply) {
        const { body, etag } = await readSettings(db);
        setEtag(reply, etag);
        return body;
      },
    },
    write: {
      access: "owner",
      querystring: moveBackQuery,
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
    },
    remove: {
      access: "owner",
      summary: "Put the defaults back",
      async handler(request) {
        await db.$transaction(async (tx) => {
          await lockSettings(tx);
          checkPreconditions(request, (await readSettings(tx)).etag);
          await saveSettings(tx, request.actor, DEFAULT_SETTINGS);
        });
      },
    },
  });
}
