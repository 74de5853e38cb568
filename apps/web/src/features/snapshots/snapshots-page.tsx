import type { Snapshot, SnapshotCause } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { Link, useParams } from "@tanstack/react-router";
import { ArchiveRestore, Camera, CircleX, Copy, Download, LoaderCircle, Pin, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import { Address } from "../../components/address.tsx";
import { StatusBadge } from "../../components/badges.tsx";
import { DialogButton } from "../../components/dialog.tsx";
import { Section } from "../../components/page.tsx";
import { RestoreButton } from "../../components/restore-button.tsx";
import { RowMenu } from "../../components/row-menu.tsx";
import { type Column, LoadedTable } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Dated, Time } from "../../components/time.tsx";
import { TransferProgress } from "../../components/transfer-progress.tsx";
import { api } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { BackupsSection } from "./backups-section.tsx";
import { DownloadDialog, UploadDialog } from "./file-dialogs.tsx";
import { CopyDialog, DeleteDialog, RestoreElsewhereDialog, TakeDialog } from "./snapshot-dialogs.tsx";

const CAUSES: Record<SnapshotCause, string> = {
  delete: "before a delete",
  replace: "before a replace",
  update: "before an update",
  migrate: "before a migration",
  restore: "before a restore",
  request: "on request",
  purge: "before a purge",
  reset: "before a reset",
  "delete-message": "before it was removed",
  backup: "as a backup",
  upload: "uploaded",
};

function contentsOf({ status, transfer, error, messages, bytes, storedBytes, consumers, sequence }: Snapshot) {
  if (error) {
    return (
      <>
        {status === "failed" ? <StatusBadge status="failed" /> : <Tag tone="danger" icon={CircleX} label="Damaged" />}
        {error.detail}
      </>
    );
  }
  if (transfer) return <TransferProgress transfer={transfer} />;
  if (status === "taking") {
    return <Tag plain spin tone="info" icon={LoaderCircle} label="Starting" />;
  }
  return (
    <span>
      {sequence ? `The message #${sequence} alone` : formatCount(messages, "message")}{" "}
      <span className="muted" title={`${approximateSize(storedBytes)} as stored`}>
        · {approximateSize(bytes)}
        {consumers > 0 && ` · ${formatCount(consumers, "consumer")}`}
      </span>
    </span>
  );
}

export const COLUMNS: Column<Snapshot>[] = [
  { header: "Resource", width: "2fr", cell: ({ address }) => <Address address={address} /> },
  { header: "Contents", width: "2.6fr", cell: contentsOf },
  {
    header: "Taken",
    width: "2.4fr",
    cell: ({ createdAt, cause, runId, author }) => (
      <span className="muted">
        <Time at={createdAt} />,{" "}
        {runId ? (
          <Link to="/runs/$id" params={{ id: runId }} className="quiet">
            {CAUSES[cause]}
          </Link>
        ) : (
          CAUSES[cause]
        )}{" "}
        by {author}
      </span>
    ),
  },
  {
    header: "Expiry",
    width: "150px",
    cell: ({ status, expiresAt, cause }) =>
      status === "ready" &&
      (expiresAt ? (
        <Dated verb="Expires" at={expiresAt} />
      ) : cause === "backup" ? (
        <span className="muted">When newer ones come</span>
      ) : (
        <Tag tone="warning" icon={Pin} title="It may be the stream's only copy, so it does not expire." label="Kept" />
      )),
  },
];

type Verb = "restore" | "copy" | "download" | "delete";

export function SnapshotsPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  return (
    <div>
      <BackupsSection slug={slug} />
      <SnapshotsSection slug={slug} />
    </div>
  );
}

function SnapshotsSection({ slug }: { slug: string }) {
  const [operator, admin] = [useCan("operator", slug), useCan("admin", slug)];
  const snapshots = usePaged(
    ["tenants", slug, "snapshots"],
    (cursor) => api.GET("/tenants/{slug}/snapshots", { params: { path: { slug }, query: { cursor } } }),
    (items) => (items.some(({ status }) => status === "taking") ? 500 : 15_000),
  );

  const [asked, setAsked] = useState<{ to: Verb; snapshot: Snapshot }>();
  const close = () => setAsked(undefined);

  function menuOf(snapshot: Snapshot) {
    const ask = (to: Verb) => () => setAsked({ to, snapshot });
    const isReady = snapshot.status === "ready" && !snapshot.sequence;
    return [
      isReady && { label: "Restore on another connection…", icon: ArchiveRestore, run: ask("restore") },
      isReady && { label: "Make a copy…", icon: Copy, run: ask("copy") },
      isReady && { label: "Download…", icon: Download, run: ask("download") },
      { label: "Delete…", icon: Trash2, danger: true, run: ask("delete") },
    ];
  }
  const actions: Column<Snapshot> = {
    header: "Actions",
    width: "128px",
    actions: true,
    cell: (snapshot) =>
      snapshot.status !== "taking" && (
        <>
          {snapshot.status === "ready" && <RestoreButton slug={slug} id={snapshot.id} address={snapshot.address} />}
          <RowMenu name={`this snapshot of ${snapshot.address}`} actions={menuOf(snapshot)} />
        </>
      ),
  };
  const taking = (done: () => void) => <TakeDialog slug={slug} onClose={done} />;
  const take = operator && (
    <DialogButton variant="default" leftSection={<Camera size={15} />} dialog={taking}>
      Take a snapshot
    </DialogButton>
  );
  const uploading = (done: () => void) => <UploadDialog slug={slug} onClose={done} />;
  const upload = admin && (
    <DialogButton variant="default" leftSection={<Upload size={15} />} dialog={uploading}>
      Upload…
    </DialogButton>
  );
  return (
    <Section
      title="Snapshots"
      description={`Encrypted copies of streams and buckets, with their consumers. ${admin ? "Restoring one makes a plan to review." : "An admin can restore them."}`}
      actions={
        <>
          {upload}
          {snapshots.data?.length !== 0 && take}
        </>
      }
    >
      <LoadedTable
        query={snapshots}
        label="Snapshots"
        columns={admin ? [...COLUMNS, actions] : COLUMNS}
        keyOf={({ id }) => id}
      >
        <EmptyState icon={Camera} title="No snapshots" actions={take}>
          A run takes one before any step that discards stored messages, so that the step can be undone.
        </EmptyState>
      </LoadedTable>

      {asked?.to === "download" && <DownloadDialog snapshot={asked.snapshot} onClose={close} />}
      {asked?.to === "copy" && <CopyDialog snapshot={asked.snapshot} onClose={close} />}
      {asked?.to === "restore" && <RestoreElsewhereDialog snapshot={asked.snapshot} onClose={close} />}
      {asked?.to === "delete" && (
        <DeleteDialog snapshot={asked.snapshot} onDeleted={snapshots.refetch} onClose={close} />
      )}
    </Section>
  );
}
