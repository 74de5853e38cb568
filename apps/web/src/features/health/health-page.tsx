import { Stack } from "@mantine/core";
import { useParams } from "@tanstack/react-router";
import { Findings } from "./findings.tsx";
import { HealthLayout } from "./health-layout.tsx";
import { Silences } from "./silences.tsx";

export function HealthPage() {
  return (
    <HealthLayout title="Health">
      <Findings />
    </HealthLayout>
  );
}

export function TenantHealthPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  return (
    <Stack gap="sm">
      <Findings slug={slug} />
      <Silences slug={slug} />
    </Stack>
  );
}
