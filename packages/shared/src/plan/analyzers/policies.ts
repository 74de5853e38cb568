import { tenantScopeOf } from "../../expressions/index.ts";
import { type Broken, Judge, noticeOf, rulesIn, type Subject } from "../../policies/index.ts";
import { invalidAt } from "../../resolve/index.ts";
import { equal, formatCount } from "../../values/index.ts";
import type { Pair, PlanInput } from "../item.ts";
import type { Analysis } from "../kind.ts";
import { recordedSubject, subjectAfter, subjectBefore } from "../subjects.ts";

const WARNINGS_LISTED = 100;

/** Whether its draft changes what rules read as `tenant`. Then it can break a rule for a resource that it leaves alone. */
export function changesTenantFacts({ policies, savedTenant, resolved: { documents } }: PlanInput): boolean {
  if (!policies?.size || !savedTenant || savedTenant === documents.tenant) return false;
  return !equal(tenantScopeOf(documents.slug, savedTenant), tenantScopeOf(documents.slug, documents.tenant));
}

/** Blocks what newly breaks a rule, and warns of what broke it already. */
export function enforcePolicies({ input, items, everything, findings }: Analysis): void {
  const rules = input.policies ? rulesIn(input.policies) : [];
  if (rules.length === 0) return;
  const { documents, desired } = input.resolved;
  const judge = new Judge(rules, tenantScopeOf(documents.slug, documents.tenant));
  const earlier = new Judge(rules, tenantScopeOf(documents.slug, input.savedTenant ?? documents.tenant));
  const tenantChanges = changesTenantFacts(input);
  let warnings = 0;

  // Out of steps, every rule reads as broken, which must not pass for an old breach.
  const wasBroken = ({ rule }: Broken, before: Subject | undefined) =>
    before !== undefined && earlier.breach(rule, before) !== undefined && !earlier.isSpent;

  function report({ address, definition }: Pair, broken: Broken, already: boolean): void {
    // No rule is worth keeping lost data from coming back.
    const blocks = !already && broken.rule.enforce === "block" && input.mode !== "recover";
    if (!blocks && ++warnings > WARNINGS_LISTED) return;
    const { detail, ...keys } = noticeOf(address, broken, already);
    const site = desired.get(address)?.site;
    const located = site ? invalidAt(documents, site, detail) : { document: definition.document, detail };
    (blocks ? findings.blockers : findings.warnings).push({ ...located, ...keys });
  }

  for (const item of items) {
    const after = subjectAfter(item);
    const stays = item.action === "none" && !tenantChanges;
    if (!after || (stays && item.pulledIn === "parent")) continue;
    for (const broken of judge.brokenBy(after)) report(item, broken, stays || wasBroken(broken, subjectBefore(item)));
  }

  // The draft is saved whole, so new tags also reach what lies outside the plan. Its records speak for that.
  const covered = new Set(tenantChanges ? items.map(({ address }) => address) : []);
  for (const pair of tenantChanges ? everything : []) {
    if (!pair.record || covered.has(pair.address)) continue;
    const subject = recordedSubject(pair.record);
    for (const broken of judge.brokenBy(subject)) if (!wasBroken(broken, subject)) report(pair, broken, false);
  }

  if (warnings > WARNINGS_LISTED) {
    const more = formatCount(warnings - WARNINGS_LISTED);
    findings.warnings.push({
      code: "policy",
      detail: `${more} more warnings of broken rules are not listed. The fleet's compliance has every breach.`,
    });
  }
}

/** For something new that a plan makes without a definition. */
export function judgeUnmanaged({ policies = new Map(), resolved: { documents } }: PlanInput, subject: Subject) {
  const broken = new Judge(rulesIn(policies), tenantScopeOf(documents.slug, documents.tenant)).brokenBy(subject);
  const notices = (enforce: string) =>
    broken.filter(({ rule }) => rule.enforce === enforce).map((each) => noticeOf(subject.address, each));
  return { blockers: notices("block"), warnings: notices("warn") };
}
