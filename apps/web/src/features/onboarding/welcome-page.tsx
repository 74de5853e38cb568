import { VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { Check } from "lucide-react";
import { Page, PageHeader } from "../../components/page.tsx";
import { Callout, Loaded } from "../../components/states.tsx";
import { connectionsQuery, tenantQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { AccountStep } from "./account-step.tsx";
import { ConnectionStep } from "./connection-step.tsx";
import { ResourcesStep, type ResourcesStepProps } from "./resources-step.tsx";
import { TenantStep } from "./tenant-step.tsx";
import styles from "./welcome.module.css";

const route = getRouteApi("/_app/welcome");
const STEPS = ["Tenant", "Connection", "Resources", "Plan and apply"];

/** The guided first run. Where it stands is in the address, so a reload goes on from there. */
export function WelcomePage() {
  const { tenant: slug, step } = route.useSearch();
  const navigate = route.useNavigate();
  const canAdd = useCan("admin", slug);
  const current = !slug ? 0 : step === "resources" ? 2 : 1;
  return (
    <Page narrow>
      <PageHeader
        title={slug ? `Set up ${slug}` : "Add a tenant"}
        description="Nothing changes on NATS until you have read the plan and applied it."
      />
      <ol className={styles.steps} aria-label="Steps">
        {STEPS.map((label, index) => (
          <li
            key={label}
            aria-current={index === current ? "step" : undefined}
            data-done={index < current || undefined}
          >
            <span className={styles.number}>{index < current ? <Check size={12} strokeWidth={3} /> : index + 1}</span>
            <span className={styles.label}>{label}</span>
            {index < current && <VisuallyHidden>, done</VisuallyHidden>}
          </li>
        ))}
      </ol>
      {!canAdd ? (
        <Callout>Adding a tenant takes an admin for all tenants.</Callout>
      ) : slug ? (
        <LaterSteps slug={slug} connected={current === 2} />
      ) : (
        <TenantStep
          onDone={(tenant, connected) =>
            navigate({ search: { tenant, step: connected ? "resources" : undefined }, replace: true })
          }
        />
      )}
    </Page>
  );
}

function LaterSteps({ slug, connected }: { slug: string; connected: boolean }) {
  const navigate = route.useNavigate();
  const goTo = (step?: string) => navigate({ search: { tenant: slug, step } });
  return (
    <Loaded query={useQuery(tenantQuery(slug))}>
      {({ defaultConnection = "default" }) =>
        connected ? (
          <FirstResources slug={slug} connection={defaultConnection} onBack={() => goTo()} />
        ) : (
          <ConnectionStep slug={slug} name={defaultConnection} onDone={() => goTo("resources")} />
        )
      }
    </Loaded>
  );
}

function FirstResources(props: ResourcesStepProps) {
  return (
    <Loaded query={useQuery(connectionsQuery(props.slug))}>
      {(profiles) =>
        profiles.some(({ name, operator }) => name === props.connection && operator) ? (
          <AccountStep {...props} />
        ) : (
          <ResourcesStep {...props} />
        )
      }
    </Loaded>
  );
}
