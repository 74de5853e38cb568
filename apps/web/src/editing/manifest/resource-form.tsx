import {
  BACKING_KEYS,
  type BucketKind,
  backingFields,
  FIELD_TABLES,
  isBucket,
  type Kind,
  keysOfKind,
  RESOURCE_KEYS,
} from "@headgate/shared";
import { SCHEMAS } from "@headgate/shared/kinds";
import { AlertsFold } from "../form/alerts.tsx";
import { BackupFold } from "../form/backup.tsx";
import { bind, type MapProps, optional } from "../form/bind.ts";
import { Computable } from "../form/computable.tsx";
import { ConfigFolds, ConnectionRows, IgnoreRow } from "../form/definition.tsx";
import { ForEachInput, ListInput, summarise, UnknownRows } from "../form/fields.tsx";
import { Fold } from "../form/fold.tsx";
import type { InputProps } from "../form/form-state.tsx";
import { LabelsInput } from "../form/maps.tsx";
import { Row } from "../form/row.tsx";
import { Choice, NameValue, TextValue } from "../form/scalars.tsx";

/** As people order a definition's keys. */
const ORDER = ["kind", "forEach", "when", "stream", "bucket", "name", "connection", "config"].concat(
  Object.keys(RESOURCE_KEYS),
);

const UNSET = {
  protect: "As the tenant's default",
  onRemove: "Default (delete; keep for adopt: only)",
  onReplace: "Default (recreate)",
  adopt: "Default (false)",
};

interface ResourceFormProps extends MapProps {
  kind: Kind;
  /** Names to offer. */
  parents: readonly string[];
  profiles: readonly string[];
}

export function ResourceForm({ kind, parents, profiles, ...resource }: ResourceFormProps) {
  const keys = keysOfKind(kind);
  const at = (key: string) => bind(resource, key, ORDER);
  const row = (key: keyof typeof RESOURCE_KEYS) => ({
    label: key,
    pointer: at(key).pointer,
    help: RESOURCE_KEYS[key].help,
  });
  const section = (...holds: string[]) => ({
    summary: summarise(resource.value, holds),
    pointers: holds.map((key) => at(key).pointer),
  });
  const parentKey = SCHEMAS[kind].parent?.key ?? "stream";

  const identity = (
    <>
      <Row {...row("name")}>
        <TextValue {...at("name")} />
      </Row>
      {keys.includes(parentKey) && (
        <Row {...row(parentKey)}>
          <NameValue {...at(parentKey)} data={parents} />
        </Row>
      )}
      <UnknownRows {...resource} known={keys} />
    </>
  );
  const choices = (["protect", "onRemove", "onReplace", "adopt"] as const).filter((key) => keys.includes(key));
  return (
    <>
      <ConfigFolds {...at("config")} table={FIELD_TABLES[kind]} first={identity} />
      {keys.includes("labels") && <LabelsFold {...at("labels")} />}
      {keys.includes("shareWith") && (
        <Fold title="Sharing" {...section("shareWith")}>
          <Row {...row("shareWith")}>
            <Computable {...at("shareWith")}>
              <ListInput {...at("shareWith")} type={{ type: "list", item: { type: "string" } }} plain />
            </Computable>
          </Row>
        </Fold>
      )}
      <Fold title="Protection and lifecycle" {...section(...choices, "ignore")}>
        {choices.map((key) => (
          <Row key={key} {...row(key)}>
            <Computable {...at(key)}>
              <Choice {...at(key)} values={RESOURCE_KEYS[key].values} unset={UNSET[key]} />
            </Computable>
          </Row>
        ))}
        {keys.includes("ignore") && <IgnoreRow {...at("ignore")} table={FIELD_TABLES[kind]} />}
      </Fold>
      {keys.includes("backup") && <BackupFold {...at("backup")} />}
      {keys.includes("alerts") && <AlertsFold {...at("alerts")} />}
      <Fold title="Repeat and condition" {...section("forEach", "when")}>
        <Row {...row("forEach")}>
          <ForEachInput {...at("forEach")} />
        </Row>
        <Row {...row("when")}>
          <Computable {...at("when")}>
            <Choice {...at("when")} values={[true, false]} unset="Always" />
          </Computable>
        </Row>
      </Fold>
      {keys.includes("connection") && (
        <Fold title="Connection" {...section("connection")}>
          <ConnectionRows {...at("connection")} profiles={profiles} />
        </Fold>
      )}
      {isBucket(kind) && (
        <Fold title="Backing stream" {...section("backingStream")} summary={summarise(at("backingStream").value)}>
          <BackingForm {...optional(at("backingStream"))} kind={kind} />
        </Fold>
      )}
    </>
  );
}

function LabelsFold(props: InputProps) {
  return (
    <Fold title="Labels" summary={summarise(props.value)} pointers={[props.pointer]}>
      <Row label="labels" pointer={props.pointer} help={RESOURCE_KEYS.labels.help} wide>
        <Computable {...props}>
          <LabelsInput {...props} />
        </Computable>
      </Row>
    </Fold>
  );
}

function BackingForm({ kind, ...backing }: MapProps & { kind: BucketKind }) {
  const protect = bind(backing, "protect");
  return (
    <>
      <Row label="protect" pointer={protect.pointer} help="The stream's protection holds for its bucket too.">
        <Computable {...protect}>
          <Choice {...protect} values={[true, false]} unset="As the bucket" />
        </Computable>
      </Row>
      <IgnoreRow {...bind(backing, "ignore")} table={backingFields[kind]} />
      <UnknownRows {...backing} known={BACKING_KEYS} />
      <ConfigFolds {...bind(backing, "config")} table={backingFields[kind]} />
      <LabelsFold {...bind(backing, "labels")} />
    </>
  );
}
