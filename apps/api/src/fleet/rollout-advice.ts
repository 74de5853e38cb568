import { adviceAfterSave, listSome, parseJson, type Rollout } from "@headgate/shared";
import { SYSTEM_ACTOR } from "../access/index.ts";
import type { Services } from "../state/index.ts";
import { laterDrafts, unsavedDraft } from "./again.ts";
import type { Finisher } from "./finished-by.ts";
import type { FleetPlanBody } from "./plan.ts";
import { draftVersions } from "./versions.ts";

/** How to reach the tenants that a rollout missed. A later save or draft rules out planning the same again. */
export async function adviceFor(
  services: Services,
  { status, endedAt, fleetPlanId: id, tenants }: Omit<Rollout, "advice">,
  finisher: Finisher | undefined,
): Promise<string | null> {
  if (!endedAt || status === "succeeded") return null;
  if (finisher) return finishing(finisher);
  const { db } = services.platform;
  const row = await db.fleetPlan.findUniqueOrThrow({
    where: { id },
    omit: { groups: true },
    include: { drafted: true },
  });
  const body = parseJson<FleetPlanBody>(row.body);
  if (body.documents) return "Apply the folder again to reach the tenants that it missed.";

  const unsaved = await unsavedDraft(services, row.drafted, body);
  const overtaken = unsaved.flatMap(({ document, began, etag }) => (began === etag ? [] : document));
  if (overtaken.length > 0) return `Someone has saved ${listSome(overtaken)} since. ${adviceAfterSave(body)}`;

  const drafted = row.drafted.filter(({ document }) => unsaved.some((each) => each.document === document));
  const versions = drafted.length > 0 ? await draftVersions(db, SYSTEM_ACTOR) : [];
  for (const later of laterDrafts(versions, drafted, row.createdAt.toISOString())) {
    const lost = later.tenants.filter((slug) => Object.hasOwn(tenants, slug) && tenants[slug] !== "succeeded");
    if (lost.length > 0)
      return `A later draft of ${later.document} is in use, so planning again would leave out ${listSome(lost)}. Make the change in that draft, and plan that.`;
  }
  return "Plan the same again to reach the tenants that it missed.";
}

const finishing = ({ id, replaced }: Finisher) =>
  replaced
    ? `Rollout ${id} has since given the tenants that it missed another draft of ${replaced}. If that lacks this change, make it there, and plan that.`
    : `Rollout ${id} has since finished it.`;
