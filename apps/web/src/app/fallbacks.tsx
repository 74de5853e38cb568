import type { ErrorComponentProps } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import { ButtonLink } from "../components/links.tsx";
import { Page, PageHeader } from "../components/page.tsx";
import { EmptyState, ProblemAlert } from "../components/states.tsx";

export function NotFound() {
  return (
    <Page>
      <PageHeader title="Page not found" />
      <EmptyState
        icon={Compass}
        title="Nothing is at this address"
        actions={<ButtonLink to="/">Go to tenants</ButtonLink>}
      >
        The link may be mistyped, or what it led to may have been deleted.
      </EmptyState>
    </Page>
  );
}

export function Crashed({ error }: ErrorComponentProps) {
  return (
    <Page>
      <PageHeader title="This page could not be shown" />
      <ProblemAlert error={error} onRetry={() => location.reload()} />
    </Page>
  );
}
