import type { Change, Plan } from "@headgate/shared/contract";
import { MoveRight } from "lucide-react";
import { ButtonLink, documentRoute } from "../../components/links.tsx";
import { Notice, NoticeList } from "../../components/notices.tsx";
import { OpenPlanButton } from "../../components/plan-button.tsx";
import { planMigration } from "../../lib/open-plan.ts";
import { useCan } from "../../lib/session.ts";

/** Offers to keep the messages of each resource that the plan would recreate empty. */
export function CouldMigrate({ id, plan }: { id: string; plan: Plan }) {
  const isOpen = useCan("planner", plan.tenant) && (plan.status === "ready" || plan.status === "blocked");
  return (
    <NoticeList items={plan.changes.filter(({ migration }) => migration === "possible")}>
      {(change) => (
        <Notice
          tone="info"
          icon={<MoveRight size={16} />}
          title="Its messages could be kept"
          address={change.address}
          action={isOpen && <Migrate id={id} slug={plan.tenant} change={change} />}
        >
          With <code>onReplace: migrate</code> it is copied, with its consumers' positions, and not recreated empty.
        </Notice>
      )}
    </NoticeList>
  );
}

function Migrate({ id, slug, change: { address, document } }: { id: string; slug: string; change: Change }) {
  const look = { size: "xs", variant: "default" };
  if (document?.startsWith("blueprint/")) {
    return (
      <ButtonLink {...look} {...documentRoute(slug, document)}>
        Edit {document}
      </ButtonLink>
    );
  }
  return (
    <OpenPlanButton {...look} store={() => planMigration(id, address)}>
      Migrate instead
    </OpenPlanButton>
  );
}
