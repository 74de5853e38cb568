import { serverRefuses, textsIn } from "../../../fields/index.ts";
import {
  type Account,
  type Analysis,
  creates,
  type Findings,
  type Item,
  onlyRelabels,
  type StreamInfo,
} from "../../../plan/index.ts";
import { quote, SERVER_SUBJECTS, SubjectIndex, subjectCovers, subjectsOverlap } from "../../../values/index.ts";
import { isStream, replicasOf } from "../behaviour.ts";
import { Inventory, type Member, nameOf } from "../inventory.ts";

/** The subjects that a write adds to its stream. */
export function gainedSubjects(item: Item): string[] {
  const subjects = textsIn(item.target?.config.subjects);
  if (creates(item) || !item.found) return subjects;
  const held = new Set(textsIn(item.found.config.subjects));
  return subjects.filter((subject) => !held.has(subject));
}

/** Gives the subjects of an account's streams. Each account is indexed when it is first asked for. */
export function subjectIndexes(inventory: Inventory, when: "before" | "after") {
  const indexes = new Map<Account, SubjectIndex<Member<StreamInfo>>>();
  return (account: Account) => {
    const index = indexes.get(account) ?? new SubjectIndex<Member<StreamInfo>>();
    for (const member of indexes.has(account) ? [] : inventory.streams(account).values())
      for (const subject of textsIn(member[when]?.subjects)) index.add(subject, member);
    indexes.set(account, index);
    return index;
  };
}

/** No two streams of an account may store one subject, whoever manages them. */
export function checkSubjects(analysis: Analysis): void {
  const { findings } = analysis;
  const indexOf = subjectIndexes(Inventory.of(analysis), "after");
  for (const item of analysis.written.filter(isStream)) {
    const { account, target } = item;
    // What an awaited stream will hold is not known, apart from what its definition names.
    if (!account || !target || (item.action === "import" && item.deferred && !item.definition.named.subjects)) continue;
    if (!onlyRelabels(item)) checkReserved(item, account, findings);
    for (const subject of gainedSubjects(item)) {
      for (const { subject: taken, owner } of indexOf(account).overlapping(subject)) {
        if (owner.name === item.definition.stream) continue;
        const holder = owner.item ? nameOf(owner) : `${nameOf(owner)}, which this plan does not manage`;
        findings.block(
          item,
          "conflict",
          `The subject ${quote(subject)} overlaps ${quote(taken)} of ${holder}. Narrow one of the two.`,
        );
        break;
      }
    }
  }
}

/** A stream on these subjects answers API calls in the server's place. Older servers accept that, so the plan must not. */
function checkReserved(item: Item, { server }: Account, findings: Findings): void {
  const config = item.target?.config ?? {};
  const answersAnew = item.found?.config.no_ack && !config.no_ack;
  for (const subject of answersAnew ? textsIn(config.subjects) : gainedSubjects(item)) {
    if (!/^[$*>]/.test(subject) || subjectCovers("$JS.EVENT.>", subject) || subjectCovers("$SYS.ACCOUNT.>", subject))
      continue;
    const clashes = !config.no_ack && SERVER_SUBJECTS.some((reserved) => subjectsOverlap(reserved, subject));
    if (clashes || (serverRefuses(server, "refusesApiSubjects") && subjectCovers("$JS.API.>", subject))) {
      findings.block(
        item,
        "conflict",
        `The subject ${quote(subject)} overlaps the server's own API. Start it with a literal token, or set no_ack: true.`,
      );
    }
  }
  if (textsIn(config.subjects).includes(">") && replicasOf(config) > 1)
    findings.block(item, "conflict", 'A stream that stores ">" can have only one replica.');
}
