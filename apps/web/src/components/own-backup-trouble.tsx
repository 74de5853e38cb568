import { useQuery } from "@tanstack/react-query";
import { ownBackupsQuery } from "../lib/health.ts";
import { ButtonLink } from "./links.tsx";
import { Callout } from "./states.tsx";

const TITLES: Record<string, string> = {
  failed: "The backup of Headgate's own database failed",
  late: "The backup of Headgate's own database is late",
};

/** It belongs to no tenant, and so is no finding. */
export function OwnBackupTrouble() {
  const { data } = useQuery({ ...ownBackupsQuery, refetchInterval: 60_000 });
  const title = data && TITLES[data.status];
  if (!title) return null;
  const link = (
    <ButtonLink to="/backups" variant="default" size="compact-sm" fz="xs">
      See the backups
    </ButtonLink>
  );
  return (
    <Callout tone="danger" title={title} actions={link}>
      {data.detail}
    </Callout>
  );
}
