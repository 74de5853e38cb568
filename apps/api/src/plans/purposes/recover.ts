import {
  BadValue,
  type End,
  type ManagedRecord,
  Outage,
  type PlanRequest,
  parseInstant,
  type Recovery,
  SCHEMAS,
  type StreamInfo,
  selectRecovery,
  sharedOf,
} from "@headgate/shared";
import { authorize } from "../../access/index.ts";
import { invalidAt } from "../../http/index.ts";
import { thenPause } from "../../platform/index.ts";
import { findCandidates } from "../../snapshots/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../../state/index.ts";
import { checkScope } from "./apply.ts";
import type { PurposeRules } from "./rules.ts";

/** Brings back what is managed and absent, from the snapshots that it has chosen. It changes no document. */
export interface Recover extends Pick<PlanRequest, "scope" | "only" | "at"> {
  type: "recover";
  recovery: Recovery;
}

export const recoverRules = ({ recovery, scope, only, at }: Recover): PurposeRules<Recover> => ({
  input: { mode: "recover", scope: scope?.manifests, only, keeping: { recovery } },
  select: (input) => thenPause(() => selectRecovery(input)),
  readsSnapshots: true,
  shown: () => ({ scope, only, at }),
  authorize: (actor, slug) => authorize(actor, "admin", slug, { action: "Recovering", ownManifests: true }),
  again: ({ services, state }) => recoverOf(services, state, { scope, only, at }),
});

/** Throws 422 unless the request's `at` and drafts suit its `mode`. */
export function checkRecovery(request: { mode?: string; at?: string; draft?: object; folder?: object }): void {
  const { mode, at } = request;
  if (mode !== "recover" && at !== undefined) throw invalidAt("/at", 'at goes only with "mode": "recover".');
  const drafted = (["draft", "folder"] as const).find((key) => request[key]);
  if (mode === "recover" && drafted)
    throw invalidAt(`/${drafted}`, `A recovery changes no document, so it takes no ${drafted}. Save that first.`);
  timeOf(at);
}

function timeOf(at: string | undefined): Date | undefined {
  try {
    return at === undefined ? undefined : new Date(parseInstant(at));
  } catch (error) {
    throw error instanceof BadValue ? invalidAt("/at", error.message) : error;
  }
}

const holdsMessages = ({ definition }: ManagedRecord) => SCHEMAS[definition.kind].holdsMessages;

export async function recoverOf(
  services: Services,
  state: TenantState,
  { scope, only, at }: Pick<PlanRequest, "scope" | "only" | "at">,
): Promise<Recover> {
  checkScope(state, { scope });
  const before = timeOf(at);
  const input = { ...state, resolved: await resolvedInPieces(state.documents), scope: scope?.manifests, only };
  const records = (await thenPause(() => selectRecovery(input))).pairs.flatMap(({ record }) => record ?? []);
  const streams = records.filter(holdsMessages);
  const feeds = [...state.records.keys()].flatMap((address) => /^feed\/(.*)/.exec(address)?.[1] ?? []);
  const ends = await Promise.all(feeds.map(async (feed) => [feed, await endOfShared(services, feed, before)]));
  const recovery = {
    at: Date.now(),
    covered: streams.map(({ definition }) => definition.stream),
    ...(await findCandidates(services.snapshots, state.id, streams, before)),
    shared: Object.fromEntries(ends.filter(([, end]) => end)),
  };
  return { type: "recover", recovery, scope, only, at: before?.toISOString() };
}

/** Where another tenant's stream ends, or will once that tenant has recovered. */
async function endOfShared(services: Services, feed: string, before: Date | undefined): Promise<End | undefined> {
  const { tenant: slug, stream } = sharedOf(feed);
  const row = await services.platform.db.tenant.findUnique({ where: { slug }, select: { id: true } });
  const owner = row && (await services.states.load(row.id));
  const share = owner?.records.get(`share/${stream}`)?.definition;
  const record = [...(owner?.records.values() ?? [])].find(
    (each) =>
      holdsMessages(each) &&
      each.definition.stream === stream &&
      each.definition.place.profile === share?.place.profile,
  );
  if (!owner || !record) return undefined;
  const { place, address } = record.definition;
  const [live] = await services.serversOf(owner).answer([{ ask: "stream", place, stream }]);
  // A login to an account that is gone is refused.
  if (live instanceof Outage && live.code !== "unauthorized") return undefined;
  if (live && !(live instanceof Outage)) return { lastSeq: (live as StreamInfo).state.last_seq, live: true };
  const { candidates, unanswered } = await findCandidates(services.snapshots, owner.id, [record], before);
  const [newest] = candidates[address] ?? [];
  return unanswered[address] ? undefined : { lastSeq: newest?.contents.state.last_seq ?? 0, asOf: newest?.asOf };
}
