// A health finding, wherever it is shown.
import { HEALTH_TITLES, type HealthFinding, type Remedy } from "@headgate/shared/contract";
import { BellOff, CircleAlert, TriangleAlert } from "lucide-react";
import { allows, useSession } from "../lib/session.ts";
import { ButtonLink, resourceRoute } from "./links.tsx";
import { Tag } from "./tag.tsx";

export const toneOf = ({ severity }: HealthFinding) => (severity === "critical" ? "danger" : "warning");

export function FindingTag({ finding }: { finding: HealthFinding }) {
  const { code, severity, silencedUntil } = finding;
  if (silencedUntil) return <Tag icon={BellOff} title="Silenced" label={HEALTH_TITLES[code]} />;
  const [icon, title] = severity === "critical" ? [CircleAlert, "Critical"] : [TriangleAlert, "Warning"];
  return <Tag tone={toneOf(finding)} icon={icon} title={title} label={HEALTH_TITLES[code]} />;
}

/** The page of what a finding is about. */
export function findingRoute({ tenant: slug, address }: HealthFinding) {
  return address.startsWith("connection/")
    ? ({ to: "/tenants/$slug/connections", params: { slug } } as const)
    : resourceRoute(slug, address);
}

const LABELS: Record<Remedy, string> = {
  purge: "Purge",
  stuck: "See the message",
  workers: "See the backlog",
  resume: "Resume",
  definition: "See the definition",
  account: "See the limits",
  connection: "Check the connection",
  credentials: "See the credentials",
  backups: "See the backups",
  recover: "See the snapshots",
};

function remedyRoute({ tenant: slug, address, remedy, code }: HealthFinding) {
  if (remedy === "connection") return { to: "/tenants/$slug/connections", params: { slug } } as const;
  if (remedy === "backups" || remedy === "recover")
    return { to: "/tenants/$slug/snapshots", params: { slug } } as const;
  if (remedy === "account" || remedy === "credentials")
    return { to: "/tenants/$slug/account", params: { slug } } as const;
  if (remedy === "workers") return { ...resourceRoute(slug, address), search: { view: "charts" } };
  if (remedy !== "definition") return { ...resourceRoute(slug, address), search: { do: remedy } };
  // The limit that overtakes a consumer is its stream's.
  const stream = code === "consumer-overtaken" && /^consumer\/([^.]+)/.exec(address)?.[1];
  return resourceRoute(slug, stream ? `stream/${stream}` : address);
}

const ACTIONS: Remedy[] = ["purge", "stuck", "resume"];

/** Leads to what would mend it. An action is offered only to those who may take it. */
export function RemedyLink({ finding }: { finding: HealthFinding }) {
  const { remedy, tenant, code } = finding;
  const isOperator = allows(useSession(), "operator", tenant);
  if (ACTIONS.includes(remedy) && !isOperator) return null;
  return (
    <ButtonLink {...remedyRoute(finding)} variant="default" size="compact-sm" fz="xs">
      {remedy === "definition" && code === "consumer-overtaken" ? "See the limit" : LABELS[remedy]}
    </ButtonLink>
  );
}
