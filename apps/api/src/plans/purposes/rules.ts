import type { Draft, Plan, PlanInput, PlanRequest, PlanResult, Selection } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import type { Profile } from "../../documents/connections/index.ts";
import type { Tx } from "../../platform/index.ts";
import type { Services, TenantState } from "../../state/index.ts";

/** All that sets a plan with the purpose `P` apart from a plain plan of the saved documents. */
export interface PurposeRules<P> {
  /** The tenant's own documents that it is planned with. Its run saves them before the first write. */
  draft?: Draft;
  /** The same for shared documents: the revision that the tenant moves to, by `settings` or `blueprint/NAME`. */
  revisions?: Record<string, string>;
  /** The profiles that it drafts, by name. */
  profiles?(services: Services, state: TenantState): Promise<Map<string, Profile>>;
  /** Saves what it drafts besides `draft`, with the tenant locked. Gives the reason if it is stale, and has then saved nothing. */
  save?(tx: Tx, services: Services, actor: Actor, slug: string): Promise<string | undefined>;
  /** What that saves is an edit, and has a hazard, as approvals count them. */
  edits?: true;
  hasHazards?: true;
  /** It cannot be applied by itself. */
  onlyInRollout?: true;
  /** What it tells the planner. */
  input?: Pick<PlanInput, "mode" | "scope" | "only" | "keeping" | "actions">;
  /** Chooses the resources to compare. Without it, they are all that `input` covers. */
  select?(input: PlanInput, services: Services, state: TenantState): Promise<Selection>;
  /** It makes streams from snapshots that are in the store already. */
  readsSnapshots?: true;
  /** Connections that it writes through although no definition names them. */
  connections?: string[];
  /** It also ships edits that were saved earlier, so whoever saved those cannot approve it. */
  shipsSavedEdits?: true;
  /** The manifests of which it leaves no saved edit waiting; `["*"]` for every document. */
  shippedManifests?: string[];
  /** A person wrote its draft, so an edit that is added to it survives planning again. */
  hasUsersDraft?: true;
  /** What it adds to the plan that the API shows. */
  shown?(slug: string): Partial<Plan>;
  /** Throws 403 unless the actor has the role that applying it takes, where that is above an operator's. */
  authorize?(actor: Actor, slug: string): void;
  /** Throws 403 if a token for some manifests may not apply or approve it, whatever its changes are. */
  authorizeToken?(actor: Actor, slug: string): void;
  /** What plans its deferred steps, once its draft is saved. Without it, the same purpose with no draft. */
  onceSaved?: P | { type: "apply" };
  /** The same request, made today. A purpose that only a fleet plan has is planned again through that instead. */
  again?(context: AgainContext): Promise<P>;
}

export interface AgainContext {
  services: Services;
  actor: Actor;
  state: TenantState;
  /** The earlier plan's draft with the versions that it began from; nothing if its run has saved it. */
  unsaved(draft: Draft | undefined): Pick<PlanRequest, "draft" | "base">;
  /** A plain plan of the saved documents. */
  planSaved(): Promise<Pick<PlanResult, "changes" | "blockers">>;
}
