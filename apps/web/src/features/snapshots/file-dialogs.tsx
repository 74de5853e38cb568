// The two files that the nats command calls a backup.

import type { Snapshot } from "@headgate/shared/contract";
import { Button, Group, Input, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { Dialog, DialogButtons } from "../../components/dialog.tsx";
import { FormDialog } from "../../components/form-dialog.tsx";
import { API_ROOT, api, unwrap } from "../../lib/api.ts";

const FILES = { "backup.json": "backup.json", "stream.tar.s2": "archive" };

export function DownloadDialog({ snapshot, onClose }: { snapshot: Snapshot; onClose(): void }) {
  return (
    <Dialog title={`Download ${snapshot.address}`} onClose={onClose}>
      <Text c="dimmed">
        Put both files in one folder, which <code>nats stream restore</code> then reads. They are not encrypted.
      </Text>
      <Group gap={8}>
        {Object.entries(FILES).map(([name, path]) => (
          <Button
            key={name}
            component="a"
            href={`${API_ROOT}/snapshots/${snapshot.id}/${path}`}
            download={name}
            variant="default"
            leftSection={<Download size={15} />}
          >
            {name}
          </Button>
        ))}
      </Group>
      <DialogButtons cancel="Close" onClick={onClose} />
    </Dialog>
  );
}

export function UploadDialog({ slug, onClose }: { slug: string; onClose(): void }) {
  const client = useQueryClient();
  const [description, setDescription] = useState<File>();
  const [archive, setArchive] = useState<File>();
  const upload = useMutation({
    async mutationFn() {
      const body = (await description?.text()) as never;
      const { id } = await unwrap(api.POST("/tenants/{slug}/snapshots/uploads", { params: { path: { slug } }, body }));
      await unwrap(
        api.PUT("/snapshots/{id}/archive", {
          params: { path: { id } },
          body: archive as never,
          bodySerializer: () => archive,
          headers: { "content-type": "application/octet-stream" },
        }),
      );
      await client.invalidateQueries({ queryKey: ["tenants", slug, "snapshots"] });
    },
    onSuccess: onClose,
  });
  return (
    <FormDialog title="Upload a backup" submit="Upload" mutation={upload} onClose={onClose}>
      <Text c="dimmed">
        Choose the two files that <code>nats stream backup</code> wrote. They become a snapshot, and no server changes.
      </Text>
      <FileField label="backup.json" accept=".json" onChosen={setDescription} />
      <FileField label="stream.tar.s2 or stream.arc.s2" accept=".s2" onChosen={setArchive} />
    </FormDialog>
  );
}

function FileField({ label, accept, onChosen }: { label: string; accept: string; onChosen(file?: File): void }) {
  return (
    <Input.Wrapper label={label}>
      <Input
        required
        type="file"
        variant="unstyled"
        accept={accept}
        onChange={({ currentTarget }) => onChosen(currentTarget.files?.[0])}
      />
    </Input.Wrapper>
  );
}
