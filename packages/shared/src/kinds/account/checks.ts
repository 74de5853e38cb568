import type { Config } from "../../fields/index.ts";
import { type Analysis, creates, deletes, type Item, Outage } from "../../plan/index.ts";
import { describePlace, invalidAt } from "../../resolve/index.ts";
import { formatSize, type Int, listSome, quote } from "../../values/index.ts";
import { SCHEMAS } from "../registry.ts";
import { ownViewOf } from "./decide.ts";
import { answerOf, isAccount, isAt } from "./part.ts";
import { type AccountView, hasJetStream, tiersOf } from "./view.ts";

/** The servers answer 200 to updates that do not work, so all of this is checked first. */
export function checkAccounts(analysis: Analysis): void {
  for (const item of analysis.changed.filter((each) => isAccount(each) && !each.deferred)) {
    if (item.action === "forget" && item.missing) {
      const detail = `Someone else has deleted ${item.address}, so the servers may still have its files, which this plan leaves. To delete them, apply the account again first, or send $JS.API.ACCOUNT.PURGE.${item.record?.readBack.key} as the system user.`;
      analysis.findings.warn(item, "files-left", detail);
    }
    const view = item.action === "forget" ? undefined : ownViewOf(item, analysis.observation);
    if (!view || view instanceof Outage || !checkIdentity(item, view, analysis)) continue;
    if (item.target && item.writes) checkRoom(item, item.target.config, analysis);
    if (deletes(item) || (item.target && !hasJetStream(item.target.config))) checkNothingStays(item, analysis);
    const { place } = item.definition;
    const refusal = deletes(item) && answerOf(analysis, { ask: "removal", place }, item)?.refusal;
    if (refusal) analysis.findings.block(item, refusal.code, refusal.detail);
  }
  for (const item of analysis.items.filter(isAccount)) {
    const view = item.found && ownViewOf(item, analysis.observation);
    if (!view || view instanceof Outage || !view.live?.lagging) continue;
    const detail = `${view.live.lagging} of the servers still hold an older JWT of ${item.address}. They catch up at their resolver's next interval.`;
    analysis.findings.warn(item, "account-lagging", detail);
  }
}

function checkIdentity(item: Item, view: AccountView, { input, findings }: Analysis): boolean {
  const { address, definition, desired, record } = item;
  const known = record?.readBack.key;
  const refuse = (detail: string) => {
    const site = desired?.site ?? { document: definition.document, pointer: "" };
    findings.blockers.push(
      invalidAt(input.resolved.documents, { ...site, pointer: `${site.pointer}/config/key` }, detail, address),
    );
    return false;
  };
  if (view.isSystem) return refuse("This is the system account, which no tenant can have.");
  if (item.action === "replace") {
    const detail = `${address} cannot move to ${describePlace(definition.place)}. Define a second account there, move the streams, and then remove this one.`;
    findings.block(item, "conflict", detail);
    return false;
  }
  if (known && known !== view.key)
    return refuse(
      `${address} is the account ${known}, and a key cannot change. Put it back, or forget the account first.`,
    );
  if (!view.live && !record && !view.isOwnKey)
    return refuse(
      `The operator's servers have no account ${view.key}. Check the key, or remove it to make a new account, which has only the limits that you name.`,
    );
  return true;
}

const total = (config: Config | undefined, name: string) =>
  Object.values(config ? tiersOf(config) : {})
    .map((tier) => BigInt((tier[name] ?? 0) as Int))
    .reduce((sum, bytes) => sum + (bytes > 0n ? bytes : 0n), 0n);

function checkRoom(item: Item, after: Config, analysis: Analysis): void {
  for (const name of ["disk_storage", "mem_storage"] as const) {
    const [wanted, held] = [total(after, name), creates(item) ? 0n : total(item.found?.config, name)];
    const room = wanted > held && answerOf(analysis, { ask: "room", place: item.definition.place }, item)?.[name];
    if (!room || wanted - held <= room.free) continue;
    const left = room.free === room.total ? "" : `, of which ${formatSize(room.free)} are not promised yet`;
    const detail = `${item.address} asks for ${formatSize(wanted)} of ${name}, and the operator's servers have ${formatSize(room.total)}${left}. Lower limits.${name}, or give the servers more.`;
    analysis.findings.block(item, "limit", detail);
  }
}

/** What is still defined in the account would be left without its place. */
function checkNothingStays(item: Item, { everything, changed, findings }: Analysis): void {
  const leaving = new Set(changed.flatMap(({ address, desired }) => (desired ? [] : address)));
  const staying = everything.filter(
    (other) =>
      !isAccount(other) &&
      isAt(other, item) &&
      !leaving.has(other.address) &&
      (deletes(item) || !SCHEMAS[other.definition.kind].inClaims),
  );
  if (staying.length === 0) return;
  const what = deletes(item) ? `delete ${item.address}` : `turn JetStream off in ${item.address}`;
  const addresses = listSome(staying.map(({ address }) => address));
  const detail = `This plan would ${what}, and ${addresses} would stay defined on ${quote(item.definition.place.profile)}. Remove that too, or keep the account as it is.`;
  findings.block(item, "conflict", detail);
}
