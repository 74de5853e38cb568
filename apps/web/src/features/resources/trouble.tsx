import type { ResourceDetail } from "@headgate/shared/contract";
import { ButtonLink, documentRoute } from "../../components/links.tsx";
import { PlanButton } from "../../components/plan-button.tsx";
import { Callout } from "../../components/states.tsx";

const LOOK = { size: "xs", variant: "default" } as const;

type TroubleProps = { slug: string; resource: ResourceDetail };

/** What went wrong with a resource as a whole, with the ways out. */
export function Trouble({ slug, resource }: TroubleProps) {
  const { failure, state, connection } = resource;
  return (
    <>
      {state === "unknown" && !resource.live && (
        <Callout
          tone="warning"
          title="What the server has is not known"
          actions={
            <ButtonLink {...LOOK} to="/tenants/$slug" params={{ slug }}>
              See why
            </ButtonLink>
          }
        >
          The connection {connection.profile} cannot be read now, or a definition has an error.
        </Callout>
      )}
      <Mishap slug={slug} resource={resource} />
      {failure && (
        <Callout
          tone="danger"
          title="The last attempt to change it failed"
          actions={
            <ButtonLink {...LOOK} to="/runs/$id" params={{ id: failure.runId }}>
              Open the run
            </ButtonLink>
          }
        >
          {failure.detail}
        </Callout>
      )}
    </>
  );
}

function Mishap({ slug, resource: { address, mishap, action, definedAt } }: TroubleProps) {
  if (!mishap) return null;
  const edit = definedAt && (
    <ButtonLink {...LOOK} {...documentRoute(slug, definedAt.document, definedAt)}>
      Edit the definition
    </ButtonLink>
  );
  const plan = (label: string) => (
    <PlanButton {...LOOK} slug={slug} request={{ only: [address] }}>
      {label}
    </PlanButton>
  );
  if (mishap === "deleted") {
    const actions = (
      <>
        {plan(definedAt ? "Create it again" : "Forget it")}
        {edit}
      </>
    );
    return (
      <Callout tone="warning" title="It was deleted outside Headgate" actions={actions}>
        {definedAt
          ? "To have it back, plan it again: it starts afresh from its definition, and the plan names a snapshot if there is one. To let it go, remove it from its definition."
          : "It is no longer defined either, so only Headgate's record of it is left."}
      </Callout>
    );
  }
  const title =
    mishap === "remade" ? "It was deleted and made again outside Headgate" : "Its name is taken on the server";
  return (
    <Callout tone="warning" title={title} actions={action === "import" ? plan("Adopt the new one") : edit}>
      The live values below are those of the one that is there now. To keep that one, make the definition match it
      {action !== "import" && " and set adopt: true"}. To have the defined one, delete the other with a NATS client and
      plan again: Headgate will not delete one that it did not make.
    </Callout>
  );
}
