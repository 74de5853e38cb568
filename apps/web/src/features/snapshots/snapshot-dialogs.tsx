import type { Snapshot } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { NativeSelect, Text } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { FormDialog, REQUIRED } from "../../components/form-dialog.tsx";
import { Callout, Loaded } from "../../components/states.tsx";
import { connectionsQuery, namesOf } from "../../editing/queries.ts";
import { api, unwrap } from "../../lib/api.ts";
import { restorePlan, useOpenStored } from "../../lib/open-plan.ts";
import { resourcesQuery } from "../../lib/queries.ts";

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
    live && !parent && state !== "unmanaged"
      ? {
          value: address,
          label: `${address} (${formatCount(live.messages ?? 0, "message")}, ${approximateSize(live.bytes ?? 0)})`,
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
  const profiles = namesOf(useQuery(connectionsQuery(snapshot.tenant)).data);
  const [connection, setConnection] = useInputState("");
  const restore = useOpenStored(() => restorePlan(snapshot.id, connection));
  return (
    <FormDialog title={`Restore ${snapshot.address}`} submit="Make the plan" mutation={restore} onClose={onClose}>
      <NativeSelect
        {...REQUIRED}
        data-autofocus
        label="Connection"
        description={`It was taken through ${snapshot.connection}.`}
        data={[{ value: "", label: "Choose one" }, ...profiles]}
        value={connection}
        onChange={setConnection}
      />
    </FormDialog>
  );
}
