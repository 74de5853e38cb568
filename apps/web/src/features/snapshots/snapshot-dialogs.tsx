import type { Snapshot } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { Checkbox, NativeSelect, type NativeSelectProps, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { REQUIRED } from "../../components/form.tsx";
import { FormDialog } from "../../components/form-dialog.tsx";
import { Callout, Loaded } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { freeName } from "../../lib/names.ts";
import { restorePlan, useOpenStored } from "../../lib/open-plan.ts";
import { connectionsQuery, fleetStatusQuery, namesOf, resourcesQuery } from "../../lib/queries.ts";

export function TakeDialog({ slug, onClose }: { slug: string; onClose(): void }) {
  const client = useQueryClient();
  const resources = useQuery(resourcesQuery(slug));
  const [address, setAddress] = useInputState("");
  const take = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST("/tenants/{slug}/snapshots", { params: { path: { slug }, query: { wait: 0 } }, body: { address } }),
      ),
    onSettled: () => client.invalidateQueries({ queryKey: ["tenants", slug, "snapshots"] }),
  });
  // What has a parent is a consumer, a source or a bucket's backing stream.
  const choices = (resources.data?.items ?? []).flatMap(({ address, parent, state, live }) =>
    live?.messages !== undefined && !parent && state !== "unmanaged"
      ? {
          value: address,
          label: `${address} (${formatCount(live.messages, "message")}, ${approximateSize(live.bytes ?? 0)})`,
        }
      : [],
  );
  const mutate = () => take.mutate(undefined, { onSuccess: onClose });
  return (
    <FormDialog title="Take a snapshot" submit="Take snapshot" mutation={{ ...take, mutate }} onClose={onClose}>
      <Text c="dimmed">Publishers and consumers go on while it is taken.</Text>
      <NativeSelect
        {...REQUIRED}
        data-autofocus
        label="Stream or bucket"
        data={[{ value: "", label: resources.isPending ? "Loading…" : "Choose one" }, ...choices]}
        value={address}
        onChange={setAddress}
      />
      {!resources.isPending && choices.length === 0 && (
        <Loaded query={resources}>
          {({ blockers }) => (
            <Callout>{blockers[0]?.detail ?? "This tenant has no managed stream or bucket on its server yet."}</Callout>
          )}
        </Loaded>
      )}
    </FormDialog>
  );
}

export function RestoreElsewhereDialog({ snapshot, onClose }: { snapshot: Snapshot; onClose(): void }) {
  const [connection, setConnection] = useInputState("");
  const [move, setMove] = useInputState(false);
  const restore = useOpenStored(() => restorePlan(snapshot.id, { connection, move }));
  return (
    <FormDialog title={`Restore ${snapshot.address}`} submit="Make the plan" mutation={restore} onClose={onClose}>
      <Text c="dimmed">From then on it is managed there. For a drill, make a copy instead.</Text>
      <ConnectionChoice slug={snapshot.tenant} snapshot={snapshot} value={connection} onChange={setConnection} />
      <Checkbox
        label="Delete the stream at its old place"
        description="Otherwise that one is left alone, and need not answer."
        checked={move}
        onChange={setMove}
      />
    </FormDialog>
  );
}

export function CopyDialog({ snapshot, onClose }: { snapshot: Snapshot; onClose(): void }) {
  const tenants = useQuery(fleetStatusQuery).data?.map(({ tenant }) => tenant) ?? [snapshot.tenant];
  const [tenant, setTenant] = useState(snapshot.tenant);
  const [connection, setConnection] = useInputState("");
  const [typed, setTyped] = useState<string>();
  const taken = (useQuery(resourcesQuery(tenant)).data?.items ?? []).flatMap((resource) =>
    resource.kind === "stream" && [resource.connection.profile, ""].includes(connection) ? resource.serverName : [],
  );
  const name =
    typed ?? (taken.includes(snapshot.stream) ? freeName(`${snapshot.stream}_COPY`, taken) : snapshot.stream);
  const copy = useOpenStored(() => restorePlan(snapshot.id, { copyTo: { tenant, connection, name } }));
  return (
    <FormDialog title={`Copy ${snapshot.address}`} submit="Make the plan" mutation={copy} onClose={onClose}>
      <Text c="dimmed">The copy is not managed, and takes no publishes. Nothing else changes.</Text>
      <NativeSelect
        label="Tenant"
        data={tenants}
        value={tenant}
        onChange={({ currentTarget }) => {
          setTenant(currentTarget.value);
          setConnection("");
        }}
      />
      <ConnectionChoice slug={tenant} snapshot={snapshot} value={connection} onChange={setConnection} />
      <TextInput
        {...REQUIRED}
        label="Stream name"
        description="Another name needs NATS 2.15."
        value={name}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
      />
    </FormDialog>
  );
}

interface ConnectionChoiceProps extends Pick<NativeSelectProps, "value" | "onChange"> {
  slug: string;
  snapshot: Snapshot;
}

function ConnectionChoice({ slug, snapshot, ...select }: ConnectionChoiceProps) {
  const profiles = namesOf(useQuery(connectionsQuery(slug)).data);
  return (
    <NativeSelect
      {...REQUIRED}
      {...select}
      data-autofocus
      label="Connection"
      description={`It was taken through ${snapshot.connection} of ${snapshot.tenant}.`}
      data={[{ value: "", label: "Choose one" }, ...profiles]}
    />
  );
}

type DeleteDialogProps = { snapshot: Snapshot; onDeleted(): unknown; onClose(): void };

export function DeleteDialog({
  snapshot: { id, address, messages, tenantDeleted },
  onDeleted,
  onClose,
}: DeleteDialogProps) {
  const remove = () => unwrap(api.DELETE("/snapshots/{id}", { params: { path: { id } } })).then(onDeleted);
  return (
    <ConfirmAction title="Delete this snapshot?" confirm="Delete snapshot" act={remove} onClose={onClose}>
      It holds {formatCount(messages, "message")} of {address}
      {tenantDeleted
        ? ", and may be their last copy."
        : ". Those that the server no longer has are then gone for good."}
    </ConfirmAction>
  );
}
