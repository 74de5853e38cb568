import { type Breach, complianceVerdict, type TenantCompliance } from "@headgate/shared/contract";
import { Link } from "@tanstack/react-router";
import { CircleHelp, Equal, ShieldAlert, ShieldCheck } from "lucide-react";
import { Notice, NoticeList } from "../../components/notices.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { Tag } from "../../components/tag.tsx";
import type { WholeCompliance } from "./queries.ts";

const ICONS = { success: ShieldCheck, warning: CircleHelp, danger: ShieldAlert, neutral: Equal };

export function ComplianceBanner({ compliance, compact }: { compliance: WholeCompliance; compact?: boolean }) {
  const { tone, headline, detail } = complianceVerdict(compliance);
  return (
    <Banner tone={tone} icon={ICONS[tone]} headline={headline} compact={compact}>
      {detail}
    </Banner>
  );
}

export function UnknownTenants({ tenants }: { tenants: readonly TenantCompliance[] }) {
  return (
    <NoticeList items={tenants.filter(({ status }) => status === "unknown")}>
      {({ tenant, detail }) => (
        <Notice
          tone="warning"
          icon={<CircleHelp size={16} />}
          title={
            <>
              <Link to="/tenants/$slug" params={{ slug: tenant }} className="quiet">
                {tenant}
              </Link>{" "}
              is unknown
            </>
          }
        >
          {detail}
        </Notice>
      )}
    </NoticeList>
  );
}

export function EnforceTag({ enforce }: Pick<Breach, "enforce">) {
  return enforce === "warn" ? <Tag tone="warning">Warns</Tag> : <Tag tone="danger">Blocks</Tag>;
}
