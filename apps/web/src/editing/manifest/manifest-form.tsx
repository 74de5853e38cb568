import { isWrittenKind, type Json, type JsonObject, type Kind, MANIFEST_KEYS, WRITTEN_KINDS } from "@headgate/shared";
import { SCHEMAS } from "@headgate/shared/kinds";
import { Button, Group, Menu } from "@mantine/core";
import { Boxes, Copy, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Address, KIND_LOOKS } from "../../components/address.tsx";
import { EmptyState } from "../../components/states.tsx";
import { bind } from "../form/bind.ts";
import { summarise, UnknownRows } from "../form/fields.tsx";
import { Fold } from "../form/fold.tsx";
import styles from "../form/form.module.css";
import { asMap } from "../form/form-state.tsx";
import { LabelsInput, VariablesInput } from "../form/maps.tsx";
import { Row } from "../form/row.tsx";
import { Choice, TextValue, textOf } from "../form/scalars.tsx";
import { ResourceForm } from "./resource-form.tsx";

const ORDER = Object.keys(MANIFEST_KEYS);

interface ManifestFormProps {
  value: JsonObject;
  onChange(value: JsonObject): void;
  onShow(place: { pointer: string }): void;
  profiles: readonly string[];
}

export function ManifestForm({ value, onChange, onShow, profiles }: ManifestFormProps) {
  const at = (key: string) => bind({ pointer: "", value, onChange }, key, ORDER);
  const row = (key: keyof typeof MANIFEST_KEYS) => ({ label: key, pointer: `/${key}`, help: MANIFEST_KEYS[key] });
  const resources = Array.isArray(value.resources) ? value.resources.map(asMap) : [];
  const setResources = at("resources").onChange;
  const parentsOf = (kind: Kind) => [
    ...new Set(
      resources.filter((each) => each.kind === SCHEMAS[kind].parent?.kind && each.name).map(({ name }) => textOf(name)),
    ),
  ];
  // Resources are known by their position, so the cards start afresh when positions shift.
  const [shifts, setShifts] = useState(0);
  const others = Object.keys(value).filter((key) => key !== "resources");

  function add(resource: JsonObject) {
    setResources([...resources, resource]);
    onShow({ pointer: `/resources/${resources.length}/name` });
  }
  function remove(index: number) {
    setResources(resources.toSpliced(index, 1));
    setShifts(shifts + 1);
    onShow({ pointer: "/resources" });
  }
  function blank(kind: Kind): JsonObject {
    if (kind === "account") return { kind, name: "main" };
    const [key, [parent]] = [SCHEMAS[kind].parent?.key, parentsOf(kind)];
    return key && parent ? { kind, [key]: parent } : { kind };
  }

  return (
    <>
      <Fold
        card
        title="Variables and defaults"
        summary={summarise(value, others)}
        pointers={others.map((key) => at(key).pointer)}
      >
        <Row {...row("description")}>
          <TextValue {...at("description")} classNames={{}} />
        </Row>
        <Row {...row("variables")} wide>
          <VariablesInput {...at("variables")} />
        </Row>
        <Row {...row("defaultLabels")} wide>
          <LabelsInput {...at("defaultLabels")} />
        </Row>
        <UnknownRows pointer="" value={value} onChange={onChange} known={ORDER} />
      </Fold>
      {resources.map((resource, index) => {
        const pointer = `/resources/${index}`;
        const props = {
          pointer,
          value: resource,
          onChange: (next: Json) => setResources(resources.with(index, asMap(next))),
        };
        return (
          <Fold
            key={`${shifts}${pointer}`}
            card
            title={<ResourceTitle resource={resource} />}
            summary={summarise(resource.config)}
            pointers={[pointer]}
            defaultOpen={resources.length === 1}
          >
            {isWrittenKind(resource.kind) ? (
              <ResourceForm {...props} kind={resource.kind} parents={parentsOf(resource.kind)} profiles={profiles} />
            ) : (
              <Row label="kind" pointer={`${pointer}/kind`}>
                <Choice {...bind(props, "kind")} values={WRITTEN_KINDS} unset="Choose one" />
              </Row>
            )}
            <div className={styles.foot}>
              <Button size="xs" variant="subtle" leftSection={<Copy size={13} />} onClick={() => add(resource)}>
                Duplicate
              </Button>
              <Button
                size="xs"
                variant="subtle"
                color="red"
                leftSection={<Trash2 size={13} />}
                onClick={() => remove(index)}
              >
                Remove
              </Button>
            </div>
          </Fold>
        );
      })}
      <div className={styles.after}>
        {resources.length === 0 ? (
          <EmptyState
            icon={Boxes}
            title="No resources yet"
            actions={<AddResource onAdd={(kind) => add(blank(kind))} />}
          >
            Add a stream, a consumer or a bucket. Nothing reaches NATS until a plan is applied.
          </EmptyState>
        ) : (
          <Group>
            <AddResource onAdd={(kind) => add(blank(kind))} />
          </Group>
        )}
      </div>
    </>
  );
}

function ResourceTitle({ resource: { kind, stream, bucket, name } }: { resource: JsonObject }) {
  if (!isWrittenKind(kind)) return "Resource of no known kind";
  const { icon: Icon, label } = KIND_LOOKS[kind];
  return (
    <>
      <Icon size={15} className="muted" />
      {name ? (
        <Address address={`${kind}/${stream || bucket ? `${textOf(stream ?? bucket)}.` : ""}${textOf(name)}`} />
      ) : (
        `New ${label.toLowerCase()}`
      )}
    </>
  );
}

function AddResource({ onAdd }: { onAdd(kind: Kind): void }) {
  return (
    <Menu position="bottom-start" returnFocus={false} withinPortal={false}>
      <Menu.Target>
        <Button variant="default" className={styles.add} leftSection={<Plus size={15} />}>
          Add resource
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {WRITTEN_KINDS.map((kind) => {
          const { icon: Icon, label } = KIND_LOOKS[kind];
          return (
            <Menu.Item key={kind} leftSection={<Icon size={15} />} onClick={() => onAdd(kind)}>
              {label}
            </Menu.Item>
          );
        })}
      </Menu.Dropdown>
    </Menu>
  );
}
