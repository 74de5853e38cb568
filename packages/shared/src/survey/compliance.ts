import type { Breach } from "../contract/index.ts";
import { tenantScopeOf } from "../expressions/index.ts";
import { SCHEMAS, type StoredKind } from "../kinds/index.ts";
import { behaviourOf } from "../kinds/planning.ts";
import { normalOf, recordedSubject, strangerSubject, subjectBefore } from "../plan/index.ts";
import { type HouseRule, Judge, type Subject } from "../policies/index.ts";
import type { Documents, Pausing } from "../resolve/index.ts";
import type { Survey, Surveyed } from "./resources.ts";

export interface Judged {
  resources: number;
  breaches: Breach[];
  /** Why there may be more. */
  unknown?: string;
}

const SLICE = 200;

/** Holds what a tenant's servers have today against rules. What is only defined so far is left to its plan. */
export function* judgeSurvey({ slug, tenant }: Documents, survey: Survey, rules: HouseRule[]): Pausing<Judged> {
  const judge = new Judge(rules, tenantScopeOf(slug, tenant));
  const judged: Judged = { resources: 0, breaches: [], unknown: survey.unread[0]?.detail };
  for (const surveyed of survey.resources) {
    const { resource, item } = surveyed;
    judged.unknown ??= item?.outage?.cause.detail;
    const subject = subjectOf(surveyed);
    if (!subject || SCHEMAS[subject.kind].isDerived) continue;
    if (++judged.resources % SLICE === 0) yield;
    for (const { rule, detail } of judge.brokenBy(subject)) {
      judged.breaches.push({
        tenant: slug,
        address: resource.address,
        connection: resource.connection.profile,
        managed: subject.named !== undefined,
        policy: rule.policy,
        rule: rule.name,
        enforce: rule.enforce,
        detail,
        document: item?.definition.document,
        pointer: item?.desired?.site?.pointer,
      });
    }
  }
  return judged;
}

function subjectOf({ resource, item, live }: Surveyed): Subject | undefined {
  const { address, kind, serverName, labels } = resource;
  if (!item) {
    const config = normalOf(behaviourOf(kind as StoredKind), live?.info.config ?? {});
    return { address, kind, serverName, labels: labels as Subject["labels"], protected: false, config };
  }
  // A backing stream or a source is judged as a part of what it belongs to.
  if (address !== item.address) return undefined;
  if (item.found) return subjectBefore(item);
  if (item.occupant) return strangerSubject(item, item.occupant);
  // What is kept on removal is not looked up.
  return item.action === "forget" && !item.missing && item.record?.created ? recordedSubject(item.record) : undefined;
}
