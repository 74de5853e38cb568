import { Stack } from "@mantine/core";
import { useParams } from "@tanstack/react-router";
import { OwnBackupTrouble } from "../../components/own-backup-trouble.tsx";
import { Findings } from "./findings.tsx";
import { HealthLayout } from "./health-layout.tsx";
import { Silences } from "./silences.tsx";

export function HealthPage() {
  return (
    <HealthLayout title="Health">
      <Stack gap="sm">
        <OwnBackupTrouble />
        <Findings />
      </Stack>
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
