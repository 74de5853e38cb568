import { Button, Checkbox, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { DoorOpen, FileDiff, MoveRight, Trash2 } from "lucide-react";
import { useState } from "react";
import { Form } from "../../components/form.tsx";
import { PlanButton } from "../../components/plan-button.tsx";
import { Radios } from "../../components/radios.tsx";
import { RowMenu } from "../../components/row-menu.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { fleetStatusQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

export function TenantActions({ slug }: { slug: string }) {
  const [dialog, setDialog] = useState<"offboard" | "delete">();
  const mayOffboard = useCan("admin", slug);
  const mayDelete = useCan("admin");
  const navigate = useNavigate();
  const close = () => setDialog(undefined);
  return (
    <>
      <PlanButton slug={slug} leftSection={<FileDiff size={15} />}>
        Plan changes
      </PlanButton>
      {mayOffboard && (
        <RowMenu
          large
          name={slug}
          actions={[
            {
              label: "Move to another server…",
              icon: MoveRight,
              run: () => navigate({ to: "/tenants/$slug/move", params: { slug } }),
            },
            { label: "Offboard…", icon: DoorOpen, run: () => setDialog("offboard") },
            mayDelete && { label: "Delete tenant…", icon: Trash2, danger: true, run: () => setDialog("delete") },
          ]}
        />
      )}
      <Modal opened={dialog === "offboard"} onClose={close} title={`Offboard ${slug}`}>
        <Offboard slug={slug} />
      </Modal>
      <Modal opened={dialog === "delete"} onClose={close} title={`Delete ${slug}`}>
        <DeleteTenant slug={slug} />
      </Modal>
    </>
  );
}

const MODES = [
  {
    value: "forget",
    label: "Leave them on the server",
    description: "Headgate stops managing them. The server need not answer.",
  },
  {
    value: "destroy",
    label: "Delete them from the server",
    description: "Their messages go too. A protected resource blocks the plan.",
  },
] as const;

function Offboard({ slug }: { slug: string }) {
  const [mode, setMode] = useState<"forget" | "destroy">("forget");
  return (
    <Stack>
      <Radios label="What becomes of its resources?" options={MODES} value={mode} onChange={setMode} />
      <Text c="dimmed">
        Either plan also removes the tenant's manifests, and nothing happens until you apply it. After that the tenant
        can be deleted.
      </Text>
      <PlanButton slug={slug} request={{ mode }}>
        Plan offboarding
      </PlanButton>
    </Stack>
  );
}

function DeleteTenant({ slug }: { slug: string }) {
  const client = useQueryClient();
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const [erase, setErase] = useState(false);
  const remove = useMutation({
    async mutationFn() {
      await unwrap(
        api.DELETE("/tenants/{slug}", { params: { path: { slug }, query: { snapshots: erase ? "erase" : "keep" } } }),
      );
      client.removeQueries(fleetStatusQuery);
      await navigate({ to: "/tenants", ignoreBlocker: true });
      client.removeQueries({ queryKey: ["tenants", slug] });
    },
  });
  return (
    <Form onSubmit={() => remove.mutate()}>
      <Text>
        This removes its manifests, connections and secrets from Headgate for good. It does not touch NATS. A tenant
        that still manages resources must be offboarded first.
      </Text>
      <Checkbox
        label="Erase its snapshots too"
        description="Otherwise they stay until they expire, and only admins for all tenants see them."
        checked={erase}
        onChange={({ currentTarget }) => setErase(currentTarget.checked)}
      />
      <TextInput
        data-autofocus
        label={`Type ${slug} to confirm`}
        autoComplete="off"
        value={typed}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <ProblemAlert error={remove.error} />
      <Button type="submit" color="red" disabled={typed.trim() !== slug} loading={remove.isPending}>
        Delete tenant
      </Button>
    </Form>
  );
}
