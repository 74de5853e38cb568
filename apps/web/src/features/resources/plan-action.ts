import type { ActionRequest, ResourceDetail } from "@headgate/shared/contract";
import { createPlan } from "../../lib/queries.ts";

/** The address alone may fit unmanaged resources on several connections. */
export function planAction(slug: string, { state, connection }: ResourceDetail, action: ActionRequest) {
  return createPlan(slug, {
    actions: [{ ...action, connection: state === "unmanaged" ? connection.profile : undefined }],
  });
}

/** The value of an input for a local time, as the API takes it. */
export const instantOf = (local: string) => (Number.isNaN(Date.parse(local)) ? local : new Date(local).toISOString());

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
