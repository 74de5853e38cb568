import { adviceAfterSave, compareText, type DraftVersion, listSome, parseJson, type Rollout } from "@headgate/shared";
import { SYSTEM_ACTOR } from "../access/index.ts";
import { halfMoved, SETTINGS } from "../documents/revisions/index.ts";
import type { Services } from "../state/index.ts";
import { laterDrafts, unsavedDraft } from "./again.ts";
import type { Finisher } from "./finished-by.ts";
import type { FleetPlanBody } from "./plan.ts";
import { draftVersions, nameOfDraft } from "./versions.ts";

type Advice = Pick<Rollout, "advice" | "advisesAgain">;

const again = (advice: string): Advice => ({ advice, advisesAgain: true });
const otherwise = (advice: string | null): Advice => ({ advice, advisesAgain: false });

/** How to reach the tenants that a rollout missed. A later save or draft rules out planning the same again. */
export async function adviceFor(
  services: Services,
  { status, endedAt, fleetPlanId: id, tenants, ahead }: Omit<Rollout, keyof Advice>,
  finisher: Finisher | undefined,
): Promise<Advice> {
  if (!endedAt || status === "succeeded") return otherwise(null);
  if (finisher) return otherwise(finishing(finisher));
  const { db } = services.platform;
  const row = await db.fleetPlan.findUniqueOrThrow({
    where: { id },
    omit: { groups: true },
    include: { drafted: true },
  });
  const body = parseJson<FleetPlanBody>(row.body);
  if (body.documents) return otherwise("Apply the folder again to reach the tenants that it missed.");

  const unsaved = await unsavedDraft(services, row.drafted, body);
  const overtaken = unsaved.flatMap(({ document, began, etag }) => (began === etag ? [] : document));
  if (overtaken.length > 0)
    return otherwise(`Someone has saved ${listSome(overtaken)} since. ${adviceAfterSave(body)}`);

  const drafted = row.drafted.filter(({ document }) => unsaved.some((each) => each.document === document));
  const versions = drafted.length > 0 ? await draftVersions(db, SYSTEM_ACTOR) : [];
  const missed = new Set(Object.keys(tenants).filter((slug) => tenants[slug] !== "succeeded"));
  const missedOn = (version: DraftVersion) => version.tenants.filter((slug) => missed.has(slug));
  const later = laterDrafts(versions, drafted, row.createdAt.toISOString()).find((each) => missedOn(each).length > 0);
  if (later)
    return otherwise(
      `The later ${nameOfDraft(later)} is in use, so planning again would leave out ${listSome(missedOn(later))}. Make the change in that draft, and plan that.`,
    );

  const usual = "Plan the same again to reach the tenants that it missed.";
  const isOther = ({ document, revision }: DraftVersion) =>
    document !== SETTINGS && drafted.some((each) => each.document === document && each.revision !== revision);
  const replaced = versions
    .filter((each) => isOther(each) && missedOn(each).length > 0)
    .map((each) => `${nameOfDraft(each)} for ${listSome(missedOn(each))}`);
  if (replaced.length > 0) return again(`${usual} That replaces ${replaced.join("; and ")}.`);

  const haveIt = missed.size > 0 && ahead.filter((slug) => missed.has(slug)).length === missed.size;
  const documents = drafted.map(({ document }) => document);
  return haveIt && (await halfMoved(db, documents)).size === 0
    ? again("The tenants that it missed have applied its draft since. To save that, plan the same again and apply it.")
    : again(usual);
}

function finishing({ id, replaced }: Finisher): string {
  if (replaced.size === 0) return `Rollout ${id} has since finished it.`;
  const [slugs, documents] = [[...replaced.keys()].sort(compareText), [...new Set(replaced.values())]];
  return `Another draft of ${listSome(documents)} has since reached ${listSome(slugs)}. If that lacks this change, make it there, and plan that.`;
}
