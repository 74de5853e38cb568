import { type Config, serverDoes } from "../../../fields/index.ts";
import type { Account, Analysis, Item, StreamInfo } from "../../../plan/index.ts";
import { append, listSome } from "../../../values/index.ts";
import { isConsumer } from "../../consumer/behaviour.ts";
import { isStream, localOriginsOf } from "../behaviour.ts";
import { Inventory, listOf, type Member, nameOf } from "../inventory.ts";
import { atMost, counted } from "./loss.ts";

type Stream = Member<StreamInfo>;
type When = "before" | "after";

/** Finds the interest streams that this plan leaves exposed to `dropsInterestAtRestart`, and that were not. */
export function assessRestarts(analysis: Analysis): void {
  const { findings } = analysis;
  const inventory = Inventory.of(analysis);
  const written = analysis.written.filter((item) => isStream(item) || isConsumer(item));
  const byAccount = new Map<Account, Item[]>();
  for (const item of written) if (item.account && item.target) append(byAccount, item.account, item);
  for (const [account, items] of byAccount) {
    const { version, clustered } = account.server;
    if (clustered || !serverDoes(version, "dropsInterestAtRestart")) continue;
    const streams = inventory.streams(account);
    const copies = new Map<string, Stream[]>();
    for (const copy of streams.values()) for (const name of readByServer(copy.after)) append(copies, name, copy);
    if (copies.size === 0) continue;
    const byStream = new Map<string, Item[]>();
    for (const item of items) append(byStream, item.definition.stream, item);
    for (const [name, ofOrigin] of copies) {
      const origin = streams.get(name);
      const newCopies = ofOrigin.filter(({ before }) => !readByServer(before).includes(name));
      const causes = [...newCopies.flatMap(({ item }) => item ?? []), ...(byStream.get(name) ?? [])];
      const cause =
        causes.find(
          (item) => !isConsumer(item) && (item !== origin?.item || origin.before?.retention !== "interest"),
        ) ?? causes.find(isConsumer);
      if (origin?.after?.retention !== "interest" || !cause) continue;
      const consumers = listOf(inventory.everyConsumer({ account, stream: name }, cause));
      const loadedLate = (when: When) => consumers.filter((each) => each[when] && sortsAfterCopies(each.name));
      const wasExposed =
        origin.before?.retention === "interest" &&
        newCopies.length < ofOrigin.length &&
        loadedLate("before").length > 0;
      const exposed = loadedLate("after").map((each) => each.name);
      if (wasExposed || exposed.length === 0) continue;
      const total = origin.remover ? 0 : (origin.info?.state.messages ?? 0);
      findings.risk(cause, {
        code: "data-loss",
        affects: ["stored", "later"],
        ...atMost(total),
        ...(cause !== origin.item && { stream: name, victim: { account, stream: name } }),
        detail:
          `While ${listSome(ofOrigin.map((copy) => nameOf(copy)))} copies the interest stream ${name}, each restart of a single NATS ${version} server discards what ${listSome(exposed)} still needs (today, ${counted(total, atMost(total).accuracy, total)}). ` +
          'A consumer whose name starts with a digit or "A" to "I" is spared, and so is a cluster.',
      });
    }
  }
}

/** The origins that the server reads through a consumer of its own, named JS_MIRROR_… or JS_SRC_…. */
function readByServer(copy: Config | undefined): string[] {
  return [...new Set(localOriginsOf(copy).flatMap(({ name, consumer }) => (consumer ? [] : String(name))))];
}

const sortsAfterCopies = (name: string) => name > "JS_MIRROR" && !/^JS_(MIRROR|SRC)_/.test(name);
