import type { TenantStatus } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Link } from "@tanstack/react-router";
import { Address } from "../../components/address.tsx";
import { FindingTag, findingRoute, RemedyLink } from "../../components/findings.tsx";
import { Panel, Section } from "../../components/page.tsx";
import styles from "./attention.module.css";

const MOST_SHOWN = 5;

/** The tenants that are in trouble, worst first, each with its worst finding. */
export function Attention({ tenants }: { tenants: TenantStatus[] }) {
  const troubled = ["critical", "warning"].flatMap((severity) =>
    tenants.flatMap(({ worstFinding: worst, ...status }) => (worst?.severity === severity ? { ...status, worst } : [])),
  );
  if (troubled.length === 0) return null;
  const total = troubled.reduce((sum, { findings }) => sum + findings, 0);
  return (
    <Section
      title={`${formatCount(troubled.length, "tenant")} ${troubled.length === 1 ? "needs" : "need"} attention`}
      actions={
        <Link to="/health" className="quiet">
          {total > 1 ? `See all ${formatCount(total)} findings` : "Open Health"}
        </Link>
      }
    >
      <Panel className={styles.panel}>
        <ul className={styles.list}>
          {troubled.slice(0, MOST_SHOWN).map(({ tenant: slug, name, findings, worst }) => (
            <li key={slug}>
              <div className={styles.who}>
                <b className="truncate">{name || slug}</b>
                <FindingTag finding={worst} />
              </div>
              <p>
                <Link {...findingRoute(worst)} className="quiet">
                  <Address address={worst.address} />
                </Link>
                : {worst.detail}{" "}
                {findings > 1 && (
                  <Link to="/tenants/$slug/health" params={{ slug }} className="quiet">
                    {formatCount(findings - 1, "more finding")}
                  </Link>
                )}
              </p>
              <RemedyLink finding={worst} />
            </li>
          ))}
        </ul>
      </Panel>
    </Section>
  );
}
