import {
  adviceAfterSave,
  childPointer,
  compareText,
  equal,
  type FleetDraft,
  type Issue,
  type Json,
  type Policies,
  type PolicySource,
} from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { invalid, Problem, readPolicy } from "../../http/index.ts";
import type { Tx } from "../../platform/index.ts";
import { columnsOf, type ManifestColumns } from "../manifests/index.ts";
import { deletePolicy, lockPolicy, savePolicy } from "./service.ts";

/** A drafted policy as `policy/NAME`, with the saved version that the plan saw; null if there was none. */
export interface DraftedPolicy {
  document: string;
  etag: string | null;
}

/**
 * Policies that judge a fleet plan in place of the saved ones. A run only ever goes by the saved ones, so no purpose
 * holds these, and a tenant's part that is applied ahead of the rollout gains nothing from them.
 */
export class PolicyDraft {
  /** Cache. Key: the saved policies, which all tenants share. */
  readonly #laidOver = new WeakMap<Policies, Policies>();

  /** Throws 422 with every fault in it. */
  static async read(given: FleetDraft["policies"], root = "/draft/policies"): Promise<PolicyDraft> {
    const issues: Issue[] = [];
    const sources = new Map<string, PolicySource | null>();
    // In one order, since saving locks them one by one.
    for (const [name, written] of Object.entries(given ?? {}).sort(([a], [b]) => compareText(a, b))) {
      const read = written === null ? undefined : await readPolicy(written as Json);
      if (!read || read.ok) sources.set(name, read?.value ?? null);
      else
        for (const issue of read.issues)
          issues.push({ ...issue, document: `policy/${name}`, pointer: childPointer(root, name) + issue.pointer });
    }
    if (issues.length > 0) throw invalid(issues);
    return new PolicyDraft(sources);
  }

  /** By name; null deletes. */
  constructor(readonly sources: ReadonlyMap<string, PolicySource | null>) {}

  /** `saved` itself if the draft changes no rule. */
  over(saved: Policies): Policies {
    const known = this.#laidOver.get(saved);
    if (known) return known;
    const changes = [...this.sources].filter(([name, source]) => !equal(source?.body, saved.get(name)?.body));
    const merged = [...new Map([...saved, ...changes])].sort(([a], [b]) => compareText(a, b));
    const kept = merged.filter((entry): entry is [string, PolicySource] => entry[1] !== null);
    const policies = changes.length > 0 ? new Map(kept) : saved;
    this.#laidOver.set(saved, policies);
    return policies;
  }

  /** The tenant's state to plan with. It is the same object if the draft changes no rule, so that the caches hold. */
  judging<State extends { policies: Policies }>(state: State): State {
    const policies = this.over(state.policies);
    return policies === state.policies ? state : { ...state, policies };
  }

  /** `etags` is what `savedEtags` gave. */
  versionsIn(etags: ReadonlyMap<string, string>): DraftedPolicy[] {
    return [...this.sources.keys()].map((name) => ({
      document: `policy/${name}`,
      etag: etags.get(`policy/${name}`) ?? null,
    }));
  }

  /** Gives the part of saving it that is for a transaction. That throws 409 if one has been saved since `seen`. */
  async saver(actor: Actor, seen: DraftedPolicy[]): Promise<(tx: Tx) => Promise<void>> {
    const drafted = new Map<string, ManifestColumns | null>();
    for (const [name, source] of this.sources) drafted.set(name, source && (await columnsOf(source)));
    return async (tx) => {
      for (const [name, columns] of drafted) {
        await lockPolicy(tx, name);
        const current = await tx.policy.findUnique({ where: { name }, select: { etag: true } });
        if ((current?.etag ?? null) !== seen.find(({ document }) => document === `policy/${name}`)?.etag)
          throw new Problem(
            409,
            "plan-stale",
            `policy/${name}, which it drafts, has been saved since. ${adviceAfterSave({})}`,
          );
        if (columns) await savePolicy(tx, actor, name, columns);
        else if (current) await deletePolicy(tx, actor, name);
      }
    };
  }
}
