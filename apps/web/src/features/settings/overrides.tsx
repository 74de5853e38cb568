import { FIELD_TABLES, isWrittenKind, type Kind, keysOfKind, parseAddress, SCHEMAS } from "@headgate/shared";
import { Autocomplete, Button, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ArchiveRestore, Trash2 } from "lucide-react";
import { useState } from "react";
import { Address } from "../../components/address.tsx";
import { Callout } from "../../components/states.tsx";
import { AlertsFold } from "../../editing/form/alerts.tsx";
import { BackupFold } from "../../editing/form/backup.tsx";
import { bind, type MapProps } from "../../editing/form/bind.ts";
import { ConfigFolds, ConnectionRows, IgnoreRow } from "../../editing/form/definition.tsx";
import { summarise } from "../../editing/form/fields.tsx";
import { Fold } from "../../editing/form/fold.tsx";
import styles from "../../editing/form/form.module.css";
import { asMap, type Target } from "../../editing/form/form-state.tsx";
import { LabelsInput } from "../../editing/form/maps.tsx";
import { Row } from "../../editing/form/row.tsx";
import { Choice, VERBATIM } from "../../editing/form/scalars.tsx";
import { resourcesQuery } from "../../lib/queries.ts";

interface OverridesProps extends MapProps {
  slug: string;
  profiles: readonly string[];
  onShow(target: Target): void;
}

export function Overrides({ slug, profiles, onShow, ...overrides }: OverridesProps) {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  // Listing them asks NATS, so it waits until the input is used.
  const resources = useQuery({ ...resourcesQuery(slug), enabled: typed !== undefined }).data?.items ?? [];

  function add() {
    const address = typed?.trim() ?? "";
    if (!isWrittenKind(parseAddress(address)?.kind))
      return setError("Write an address like stream/ORDERS or consumer/ORDERS.billing.");
    const override = bind(overrides, address);
    override.onChange(override.value ?? {});
    onShow({ pointer: override.pointer });
    setTyped("");
  }
  return (
    <>
      {Object.keys(asMap(overrides.value)).map((address) => {
        const override = bind(overrides, address);
        return (
          <Fold
            key={address}
            card
            title={<Address address={address} />}
            summary={summaryOf(override.value)}
            pointers={[override.pointer]}
          >
            <OverrideForm {...override} kind={parseAddress(address)?.kind ?? "stream"} profiles={profiles} />
            <div className={styles.foot}>
              <Button
                size="xs"
                variant="subtle"
                color="red"
                leftSection={<Trash2 size={13} />}
                onClick={() => override.onChange(undefined)}
              >
                Remove override
              </Button>
            </div>
          </Fold>
        );
      })}
      <Group gap={6} mt={8} align="flex-start" className={styles.adder}>
        <Autocomplete
          {...VERBATIM}
          flex="1 1 160px"
          aria-label="Address to override"
          placeholder="stream/ORDERS"
          limit={50}
          error={error}
          data={resources
            .filter(({ state, kind }) => state !== "unmanaged" && isWrittenKind(kind))
            .map(({ address }) => address)}
          value={typed ?? ""}
          onFocus={() => setTyped(typed ?? "")}
          onChange={(text) => {
            setTyped(text);
            setError(undefined);
          }}
        />
        <Button variant="default" onClick={add}>
          Add override
        </Button>
      </Group>
    </>
  );
}

function summaryOf(override: MapProps["value"]): string {
  const { restored, protectAfter, ...set } = asMap(override);
  return [summarise(set), protectAfter && "then protected again", restored && "held at a snapshot's values"]
    .filter(Boolean)
    .join("  ·  ");
}

function OverrideForm({ kind, profiles, ...override }: MapProps & { kind: Kind; profiles: readonly string[] }) {
  const [protect, labels, connection] = [
    bind(override, "protect"),
    bind(override, "labels"),
    bind(override, "connection"),
  ];
  const keys = keysOfKind(kind);
  const restored = bind(override, "restored");
  const release = (
    <Button size="xs" variant="default" onClick={() => restored.onChange(undefined)}>
      Release
    </Button>
  );
  return (
    <>
      {restored.value && (
        <Callout icon={ArchiveRestore} title="Held at a snapshot's values" actions={release}>
          <code>{summarise(asMap(restored.value).config)}</code>. Each holds until its definition changes. Once
          released, the next plan goes back to the definition.
        </Callout>
      )}
      <Row {...protect} help="once lifts the protection for the next run that changes the resource.">
        <Choice {...protect} values={[true, false, "once"]} unset="As defined" />
      </Row>
      {keys.includes("labels") && (
        <Row {...labels} help="Over all the other layers." wide>
          <LabelsInput {...labels} />
        </Row>
      )}
      {(keys.includes("labels") || SCHEMAS[kind].inClaims) && (
        <>
          <IgnoreRow {...bind(override, "ignore")} table={FIELD_TABLES[kind]} />
          <Fold title="Connection" summary={summarise(override.value, ["connection"])} pointers={[connection.pointer]}>
            <ConnectionRows {...connection} profiles={profiles} />
          </Fold>
        </>
      )}
      {keys.includes("backup") && <BackupFold {...bind(override, "backup")} />}
      {keys.includes("alerts") && <AlertsFold {...bind(override, "alerts")} />}
      <ConfigFolds {...bind(override, "config")} table={FIELD_TABLES[kind]} />
    </>
  );
}
