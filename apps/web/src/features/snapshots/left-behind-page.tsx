import type { Snapshot } from "@headgate/shared/contract";
import { Button, Select, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Camera, Trash2 } from "lucide-react";
import { useState } from "react";
import { REQUIRED } from "../../components/form.tsx";
import { FormDialog } from "../../components/form-dialog.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { RowMenu } from "../../components/row-menu.tsx";
import { type Column, LoadedTable } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { fleetStatusQuery } from "../../lib/queries.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { DeleteDialog } from "./snapshot-dialogs.tsx";
import { COLUMNS } from "./snapshots-page.tsx";

export function LeftBehindPage() {
  const snapshots = usePaged(["deleted-tenants", "snapshots"], (cursor) =>
    api.GET("/deleted-tenants/snapshots", { params: { query: { cursor } } }),
  );
  const [asked, setAsked] = useState<{ to: "assign" | "delete"; snapshot: Snapshot }>();
  const close = () => setAsked(undefined);

  const columns: Column<Snapshot>[] = [
    { header: "Tenant", width: "1.4fr", cell: ({ tenant }) => tenant },
    // Their runs went with their tenants.
    ...COLUMNS.map((column) => ({ ...column, cell: (each: Snapshot) => column.cell({ ...each, runId: null }) })),
    {
      header: "Actions",
      width: "128px",
      actions: true,
      cell: (snapshot) => (
        <>
          <Button variant="default" size="xs" onClick={() => setAsked({ to: "assign", snapshot })}>
            Assign…
          </Button>
          <RowMenu
            name={`this snapshot of ${snapshot.address}`}
            actions={[
              { label: "Delete…", icon: Trash2, danger: true, run: () => setAsked({ to: "delete", snapshot }) },
            ]}
          />
        </>
      ),
    },
  ];
  return (
    <Page>
      <PageHeader title="Snapshots of deleted tenants" />
      <LoadedTable query={snapshots} label="Snapshots" columns={columns} keyOf={({ id }) => id}>
        <EmptyState icon={Camera} title="None are left">
          A deleted tenant's snapshots stay here until they expire.
        </EmptyState>
      </LoadedTable>

      {asked?.to === "assign" && <AssignDialog snapshot={asked.snapshot} onClose={close} />}
      {asked?.to === "delete" && (
        <DeleteDialog snapshot={asked.snapshot} onDeleted={snapshots.refetch} onClose={close} />
      )}
    </Page>
  );
}

function AssignDialog({ snapshot, onClose }: { snapshot: Snapshot; onClose(): void }) {
  const navigate = useNavigate();
  const { data: tenants = [] } = useQuery(fleetStatusQuery);
  const [slug, setSlug] = useState("");
  const assign = useMutation({
    async mutationFn() {
      await unwrap(
        api.POST("/snapshots/{id}/assign", { params: { path: { id: snapshot.id } }, body: { tenant: slug } }),
      );
      await navigate({ to: "/tenants/$slug/snapshots", params: { slug } });
    },
  });
  return (
    <FormDialog title="Assign this snapshot" submit="Assign" mutation={assign} onClose={onClose}>
      <Text>
        The tenant's admins can then restore {snapshot.address} of the deleted tenant {snapshot.tenant}, with all its
        messages.
      </Text>
      <Select
        {...REQUIRED}
        searchable
        label="Tenant"
        data={tenants.map(({ tenant }) => tenant)}
        value={slug || null}
        onChange={(value) => setSlug(value ?? "")}
      />
    </FormDialog>
  );
}
