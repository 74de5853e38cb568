import type { DraftConflict, FleetAgainRequest, Plan } from "@headgate/shared/contract";
import { Button, type ButtonProps, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { RotateCw } from "lucide-react";
import { problemOf } from "../lib/api.ts";
import { freeName } from "../lib/names.ts";
import { planAgain, planFleetAgain, useOpenStored } from "../lib/open-plan.ts";
import { manifestsQuery, namesOf } from "../lib/queries.ts";
import { useCan } from "../lib/session.ts";
import { unsavedIn } from "../lib/unsaved.ts";
import { Dialog, DialogButtons } from "./dialog.tsx";
import { documentRoute, TextLink } from "./links.tsx";
import { NoPlan } from "./no-plan.tsx";
import { ProblemAlert } from "./states.tsx";

/** The one document over which planning again has failed, if an editor can take it from there. */
function conflictOf(error: unknown): DraftConflict | undefined {
  const [conflict] = (problemOf(error).conflicts ?? []) as DraftConflict[];
  return conflict?.drafted === undefined ? undefined : conflict;
}

const isNameTaken = ({ document, base }: DraftConflict) => base === null && document.startsWith("manifest/");

const ownerOf = (document: string, tenant: string) =>
  document === "tenant" || document.startsWith("manifest/") ? tenant : "";

/** Opens a draft in its document's editor, which shows any conflict as it does on saving. False if that has other edits. */
function useEditDraft(tenant = "") {
  const navigate = useNavigate();
  return ({ document, base, original, drafted }: DraftConflict) => {
    const slug = ownerOf(document, tenant);
    const taken = unsavedIn(document, slug).offer({ base: { value: original, etag: base }, value: drafted });
    if (taken) void navigate({ ...documentRoute(slug, document), ignoreBlocker: true });
    return taken;
  };
}

/** The way on from a conflict whose draft was not opened, since that would have replaced later edits. */
export function LaterEdits({ error, tenant = "" }: { error: unknown; tenant?: string }) {
  const document = conflictOf(error)?.document;
  if (!document) return null;
  return (
    <Text>
      This tab has later edits of {document}.{" "}
      <TextLink {...documentRoute(ownerOf(document, tenant), document)}>Go on with them</TextLink>
    </Text>
  );
}

/** Plans again with `store`. A conflict over one document opens the draft in that document's editor. */
function usePlanAgain<Input = void>(store: (input: Input) => Promise<unknown>, tenant?: string) {
  const edit = useEditDraft(tenant);
  const again = useOpenStored(store);
  function onError(error: unknown) {
    const found = conflictOf(error);
    if (found && !isNameTaken(found) && edit(found)) again.reset();
  }
  return { ...again, start: (input: Input) => again.mutate(input, { onError }) };
}

/** Has the server plan the same request once more, and opens that plan. Hidden from those who may not. */
export function PlanAgainButton({
  plan,
  label = "Plan again",
  ...button
}: ButtonProps & { plan: Plan; label?: string }) {
  const again = usePlanAgain(() => planAgain(String(plan.id)), plan.tenant);
  const conflict = conflictOf(again.error);
  if (!useCan(plan.restores ? "admin" : "planner", plan.tenant)) return null;
  return (
    <>
      <Button leftSection={<RotateCw size={14} />} loading={again.isPending} onClick={() => again.start()} {...button}>
        {label}
      </Button>
      {conflict && isNameTaken(conflict) ? (
        <NameTaken slug={plan.tenant} conflict={conflict} onClose={again.reset} />
      ) : (
        <NoPlan attempt={again}>
          <LaterEdits error={again.error} tenant={plan.tenant} />
        </NoPlan>
      )}
    </>
  );
}

function NameTaken({ slug, conflict, onClose }: { slug: string; conflict: DraftConflict; onClose(): void }) {
  const edit = useEditDraft(slug);
  const manifests = useQuery({ ...manifestsQuery(slug), staleTime: 0 });
  const name = conflict.document.slice("manifest/".length);
  const free = freeName(name, [name, ...namesOf(manifests.data)]);
  return (
    <Dialog title="The name is taken" onClose={onClose}>
      Someone saved a manifest named {name} after this draft began. The draft can be a second manifest beside it.
      <ProblemAlert error={manifests.error} />
      <DialogButtons onClick={onClose}>
        <Button loading={manifests.isFetching} onClick={() => edit({ ...conflict, document: `manifest/${free}` })}>
          Open it as {free}
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

/** The same for a fleet plan. */
export function usePlanFleetAgain(id: string) {
  return usePlanAgain((body: FleetAgainRequest) => planFleetAgain(id, body));
}
