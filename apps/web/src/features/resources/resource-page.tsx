import type { ResourceDetail } from "@headgate/shared/contract";
import { isWrittenKind, SCHEMAS } from "@headgate/shared/kinds";
import { formatCount, listSome, stringifyJson } from "@headgate/shared/values";
import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Address } from "../../components/address.tsx";
import { FoldedCode } from "../../components/code-block.tsx";
import { Facts } from "../../components/facts.tsx";
import { Choices } from "../../components/filters.tsx";
import { LabelMergeTable } from "../../components/labels.tsx";
import { documentRoute } from "../../components/links.tsx";
import { WarningList } from "../../components/notices.tsx";
import { Section } from "../../components/page.tsx";
import { PlanButton } from "../../components/plan-button.tsx";
import { ProtectionLock } from "../../components/protection-lock.tsx";
import { Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { AboutKind } from "./about-kind.tsx";
import { AdoptDialog } from "./adopt-dialog.tsx";
import { Configuration } from "./configuration.tsx";
import { Dependents } from "./dependents.tsx";
import { behind, messagesOf, StateBadge, sizeOf } from "./figures.tsx";
import { History } from "./history.tsx";
import { Messages } from "./messages.tsx";
import { OwnFindings } from "./own-findings.tsx";
import { useResourcePath } from "./path.ts";
import { Protection } from "./protection.tsx";
import { pausedUntil, ResourceActions } from "./resource-actions.tsx";
import styles from "./resources.module.css";
import { Trouble } from "./trouble.tsx";

const Charts = lazy(() => import("./charts.tsx"));

const from = "/_app/tenants/$slug/resources/$kind/$name";

const CONTENTS: Partial<Record<ResourceDetail["kind"], string>> = {
  stream: "Messages",
  kv: "Keys",
  "object-store": "Objects",
};

export function ResourcePage() {
  const path = useResourcePath();
  const resource = useQuery({
    queryKey: ["tenants", path.slug, "resource", path.kind, path.name],
    queryFn: () =>
      unwrap(api.GET("/tenants/{slug}/resources/{kind}/{name}", { params: { path } })) as Promise<ResourceDetail>,
    refetchInterval: 15_000,
  });
  return <Loaded query={resource}>{(resource) => <ResourceView key={resource.address} resource={resource} />}</Loaded>;
}

function ResourceView({ resource }: { resource: ResourceDetail }) {
  const { slug } = useResourcePath();
  const { view, plan } = useSearch({ from });
  const [adopting, setAdopting] = useState(false);
  const planner = useCan("planner", slug);
  const contents = CONTENTS[resource.kind];
  const views = [
    { value: undefined, label: "Overview" },
    ...(contents || resource.kind === "consumer" ? [{ value: "charts", label: "Charts" }] : []),
    { value: "history", label: "History" },
    ...(contents && resource.live ? [{ value: "messages", label: contents }] : []),
  ];
  const action =
    resource.state === "unmanaged"
      ? planner && (
          <Button variant="default" leftSection={<Download size={15} />} onClick={() => setAdopting(true)}>
            Adopt
          </Button>
        )
      : resource.action &&
        !resource.mishap && (
          <PlanButton slug={slug} variant="default" request={{ only: [resource.address] }}>
            Plan only this
          </PlanButton>
        );

  return (
    <Section
      title={<Address address={resource.address} />}
      badges={
        <>
          {resource.protected && <ProtectionLock by={resource.protectedBy} rule={resource.protectRule} />}
          <StateBadge resource={resource} />
        </>
      }
      actions={
        <>
          {action}
          <ResourceActions slug={slug} resource={resource} />
        </>
      }
    >
      <Trouble slug={slug} resource={resource} />
      <OwnFindings slug={slug} resource={resource} />
      <AboutKind slug={slug} resource={resource} />
      <Figures slug={slug} resource={resource} />
      <WarningList warnings={(resource.stalled ?? []).map(({ detail }) => ({ code: "copy-stalled", detail }))} />
      <Choices label="View" param="view" choices={views} />
      {view === "history" ? (
        <History />
      ) : view === "charts" ? (
        <Suspense>
          <Charts resource={resource} />
        </Suspense>
      ) : view === "messages" && contents ? (
        <Messages resource={resource} noun={contents.toLowerCase()} />
      ) : (
        <Overview slug={slug} resource={resource} planId={plan} />
      )}
      {adopting && <AdoptDialog slug={slug} resources={[resource]} onClose={() => setAdopting(false)} />}
    </Section>
  );
}

function Figures({ slug, resource }: { slug: string; resource: ResourceDetail }) {
  const { live, definedAt, connection, copies, address, serverName } = resource;
  // A JWT does not say when its account, or a part of it, was made.
  const { inClaims } = SCHEMAS[resource.kind];
  const count = (value?: number) => value !== undefined && formatCount(value);
  const pauseEnd = pausedUntil(resource);
  const facts = {
    Revision: live?.revision,
    Messages: messagesOf(resource),
    Size: sizeOf(resource),
    Consumers: count(live?.consumers),
    Backlog: behind(live?.backlog),
    Undelivered: count(live?.pending),
    Unacknowledged: count(live?.ackPending),
    Redelivered: count(live?.redelivered),
    "Pause ends": pauseEnd && <Time at={pauseEnd} />,
    "Copies from": listSome(
      copies.map((copy) => copy.from),
      10,
    ),
    "Name on the server": !inClaims && !address.endsWith(serverName) && serverName,
    Connection: [connection.profile, ...(connection.servers ?? [])].join(" · "),
    "Defined in": definedAt && (
      <>
        <Link {...documentRoute(slug, definedAt.document, definedAt)} className="quiet">
          {definedAt.document}
        </Link>
        <span className="muted">
          {definedAt.line && `:${definedAt.line}`}
          {definedAt.key && ` for ${definedAt.key}`}
        </span>
      </>
    ),
    [live?.revision ? "Written" : "Created"]: live && !inClaims && <Time at={live.created} />,
  };
  return <Facts facts={facts} />;
}

function Overview({ slug, resource, planId }: { slug: string; resource: ResourceDetail; planId?: string }) {
  const { labelLayers, liveConfig, state } = resource;
  return (
    <div className={styles.overview}>
      <div>
        <Configuration slug={slug} resource={resource} />
        {CONTENTS[resource.kind] && <Dependents slug={slug} resource={resource} />}
        {labelLayers.some(({ labels }) => Object.keys(labels).length > 0) && (
          <Section title="Labels" description="Each layer overrules those to its left.">
            <LabelMergeTable layers={labelLayers} />
          </Section>
        )}
      </div>
      <div>
        {state !== "unmanaged" && isWrittenKind(resource.kind) && (
          <Protection slug={slug} resource={resource} planId={planId} />
        )}
        {liveConfig && (
          <Section title="On the server">
            <FoldedCode title="The live config as JSON">{stringifyJson(liveConfig, 2)}</FoldedCode>
          </Section>
        )}
      </div>
    </div>
  );
}
