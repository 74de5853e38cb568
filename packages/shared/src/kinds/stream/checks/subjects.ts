import { serverRefuses, textsIn } from "../../../fields/index.ts";
import {
  type Account,
  type Analysis,
  creates,
  type Findings,
  type Item,
  type StreamInfo,
} from "../../../plan/index.ts";
import { quote, SubjectIndex, subjectCovers, subjectsOverlap } from "../../../values/index.ts";
import { isStream, replicasOf } from "../behaviour.ts";
import { Inventory, type Member, nameOf } from "../inventory.ts";

/** The subjects that a write adds to its stream. */
export function gainedSubjects(item: Item): string[] {
  const subjects = textsIn(item.target?.config.subjects);
  if (creates(item) || !item.found) return subjects;
  const held = new Set(textsIn(item.found.config.subjects));
  return subjects.filter((subject) => !held.has(subject));
}

export function subjectIndex(
  inventory: Inventory,
  account: Account,
  when: "before" | "after",
): SubjectIndex<Member<StreamInfo>> {
  const index = new SubjectIndex<Member<StreamInfo>>();
  for (const member of inventory.streams(account).values()) {
    for (const subject of textsIn(member[when]?.subjects)) index.add(subject, member);
  }
  return index;
}

/** No two streams of an account may store one subject, whoever manages them. */
export function checkSubjects(analysis: Analysis): void {
  const { findings } = analysis;
  const inventory = Inventory.of(analysis);
  const streams = analysis.written.filter(isStream);
  const indexes = new Map<Account, SubjectIndex<Member<StreamInfo>>>();
  for (const item of streams) {
    const { account, target } = item;
    // What an awaited stream will hold is not known, apart from what its definition names.
    if (!account || !target || (item.action === "import" && item.deferred && !item.definition.named.subjects)) continue;
    if (item.fields.some(({ path }) => !path.startsWith("labels."))) checkReserved(item, account, findings);
    for (const subject of gainedSubjects(item)) {
      const index = indexes.get(account) ?? subjectIndex(inventory, account, "after");
      indexes.set(account, index);
      for (const { subject: taken, owner } of index.overlapping(subject)) {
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

const SERVER_SUBJECTS = ["$JS.>", "$JSC.>", "$NRG.>", "$SYS.>"];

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
