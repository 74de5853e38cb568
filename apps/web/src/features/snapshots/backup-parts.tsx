import type { BackupStatus } from "@headgate/shared/contract";
import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import {
  ArchiveRestore,
  Ban,
  CircleCheck,
  CircleMinus,
  CircleX,
  DatabaseBackup,
  History,
  Hourglass,
} from "lucide-react";
import type { Look } from "../../components/badges.tsx";
import { DialogButton } from "../../components/dialog.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { RecoverDialog } from "./recover-dialog.tsx";

export const BACKUP_LOOKS: Record<BackupStatus, Look> = {
  failed: { label: "Failed", tone: "danger", icon: CircleX },
  late: { label: "Late", tone: "warning", icon: History },
  impossible: { label: "Cannot have one", tone: "warning", icon: Ban },
  waiting: { label: "Waiting", tone: "info", icon: Hourglass },
  ok: { label: "Backed up", tone: "success", icon: CircleCheck },
  off: { label: "Off", tone: "neutral", icon: CircleMinus },
};

/** How soon a list of backups is read again. */
export const refreshMs = (items: readonly { due: number | boolean }[] = []) =>
  items.some(({ due }) => due) ? 1500 : 15_000;

/** Makes one tenant's backups due, or without `slug` all of them. */
export function useBackUpNow(slug: string | undefined, onDue: () => unknown) {
  return useMutation({
    mutationFn: () =>
      unwrap(slug ? api.POST("/tenants/{slug}/backups", { params: { path: { slug } } }) : api.POST("/fleet/backups")),
    onSuccess: onDue,
  });
}

interface BackupActionsProps {
  slug?: string;
  /** Left out where nothing has backups. */
  backUp?: ReturnType<typeof useBackUpNow>;
}

export function BackupActions({ slug, backUp }: BackupActionsProps) {
  const [mayBackUp, mayRecover] = [useCan(slug ? "operator" : "admin", slug), useCan("admin", slug)];
  return (
    <>
      {mayBackUp && backUp && (
        <Button
          variant="default"
          leftSection={<DatabaseBackup size={15} />}
          loading={backUp.isPending}
          onClick={() => backUp.mutate()}
        >
          Back up now
        </Button>
      )}
      {mayRecover && (
        <DialogButton
          variant="default"
          leftSection={<ArchiveRestore size={15} />}
          dialog={(close) => <RecoverDialog slug={slug} onClose={close} />}
        >
          Recover…
        </DialogButton>
      )}
    </>
  );
}
