import type { StreamBackups } from "@headgate/shared/contract";
import { Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { Address } from "../../components/address.tsx";
import { TextLink } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, RowTable } from "../../components/row-table.tsx";
import { Hint, Loaded, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Dated } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { BACKUP_LOOKS, BackupActions, refreshMs, useBackUpNow } from "./backup-parts.tsx";

const COLUMNS: Column<StreamBackups>[] = [
  { header: "Resource", width: "2fr", cell: ({ address }) => <Address address={address} /> },
  {
    header: "Status",
    width: "2.6fr",
    cell: ({ status, detail }) => (
      <>
        <Tag plain {...BACKUP_LOOKS[status]} />
        {detail && <span className="muted">{detail}</span>}
      </>
    ),
  },
  { header: "Data", width: "170px", cell: ({ asOf }) => asOf && <Dated verb="As of" at={asOf} /> },
  {
    header: "Schedule",
    width: "2fr",
    cell: ({ every, keep, due, nextAt }) =>
      every && (
        <span className="muted">
          Every {every}, keeping {keep} · {due ? "due now" : <Dated verb="next" at={nextAt} />}
        </span>
      ),
  },
];

export function BackupsSection({ slug }: { slug: string }) {
  const client = useQueryClient();
  const backups = useQuery({
    queryKey: ["tenants", slug, "backups"],
    queryFn: async () => (await unwrap(api.GET("/tenants/{slug}/backups", { params: { path: { slug } } }))).items,
    staleTime: 0,
    refetchInterval: ({ state }) => refreshMs(state.data),
  });
  const backUp = useBackUpNow(slug, backups.refetch);
  const isOn = backups.data?.some(({ status }) => status !== "off");
  // A new backup belongs in the list of snapshots too.
  const newest = backups.data?.flatMap(({ snapshotId }) => snapshotId ?? []).join();
  useEffect(() => {
    if (newest) void client.invalidateQueries({ queryKey: ["tenants", slug, "snapshots"] });
  }, [client, slug, newest]);
  return (
    <Section title="Backups" actions={<BackupActions slug={slug} backUp={isOn ? backUp : undefined} />}>
      <Stack gap="sm">
        <ProblemAlert error={backUp.error} />
        <Loaded query={backups}>
          {(items) =>
            isOn ? (
              <RowTable label="Backups" columns={COLUMNS} items={items} keyOf={({ address }) => address} />
            ) : (
              <Hint>
                No stream or bucket has scheduled backups. Set “Default backups” in{" "}
                <TextLink inherit underline="always" to="/tenants/$slug/settings" params={{ slug }}>
                  the tenant's settings
                </TextLink>
                , or in the installation's.
              </Hint>
            )
          }
        </Loaded>
      </Stack>
    </Section>
  );
}
