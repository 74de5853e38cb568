import { type Survey, survey } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { resolvedInPieces } from "./resolved.ts";
import type { Services } from "./services.ts";
import type { TenantState } from "./states.ts";

/** All that a tenant defines or manages, and whatever else its connections can see. */
export async function surveyOf(services: Services, state: TenantState, reader: Actor): Promise<Survey> {
  const { documents, records, owner, profiles } = state;
  const dialable = [...profiles.values()].filter(({ pending }) => !pending).map(({ name }) => name);
  const resolved = await resolvedInPieces(documents);
  return services.serversOf(state, reader).observe(survey({ resolved, records, owner }, dialable));
}
