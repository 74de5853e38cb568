import type { ResourceDetail } from "@headgate/shared/contract";
import { formatValue, HIDDEN } from "@headgate/shared/fields";
import { fieldAt } from "@headgate/shared/kinds";
import { equal, type Json } from "@headgate/shared/values";
import { Checkbox, Group } from "@mantine/core";
import { EqualNot } from "lucide-react";
import { useState } from "react";
import { DriftBadge } from "../../components/badges.tsx";
import { DriftMenu } from "../../components/drift-menu.tsx";
import { DataTable, Section } from "../../components/page.tsx";
import { Tag } from "../../components/tag.tsx";

type Value = ResourceDetail["values"][number];

const ORIGINS: Record<Value["origin"], string> = {
  definition: "Definition",
  override: "Tenant's override",
  bucket: "Its bucket",
  default: "Server default",
  derived: "Derived by the server",
  "last-apply": "Last apply",
  ignored: "Ignored",
  live: "Server",
};

/** Such as a public key, which has to break for the other columns to stay in view. */
const isLong = (value: Json) => typeof value === "string" && value.length > 40;

/** Desired beside live. Fields that nobody has set are shown on request. */
export function Configuration({ slug, resource }: { slug: string; resource: ResourceDetail }) {
  const { address, values, live, state, action } = resource;
  const [all, setAll] = useState(false);
  const wanted = state !== "unmanaged" && action !== "delete" && action !== "forget";
  const differs = (value: Value) => wanted && live !== null && !equal(value.desired, value.live);

  function isNotable(value: Value): boolean {
    const field = fieldAt(address, value.path);
    if (value.hidden) return true;
    if (field?.private) return value.desired !== null || value.live !== null;
    if (value.drift || differs(value) || ["definition", "override", "bucket", "ignored"].includes(value.origin))
      return true;
    const derived = field?.derived && field.type !== "list";
    return live !== null && value.live !== null && !derived && !equal(value.live, field?.default ?? false);
  }

  if (values.length === 0) return null;
  const notable = values.filter(isNotable);
  const toggle = notable.length > 0 && notable.length < values.length && (
    <Checkbox size="xs" label={`Show all ${values.length} fields`} checked={all} onChange={() => setAll(!all)} />
  );
  return (
    <Section title="Configuration" actions={toggle}>
      <DataTable label="Configuration">
        <thead>
          <tr>
            <th scope="col">Field</th>
            {wanted && <th scope="col">Desired</th>}
            <th scope="col">Live</th>
            {wanted && <th scope="col">Desired value from</th>}
          </tr>
        </thead>
        <tbody>
          {(all || notable.length === 0 ? values : notable).map((value) => {
            const field = fieldAt(address, value.path);
            const show = (shown: Json) => (
              <code className={shown === null ? "muted" : isLong(shown) ? "address" : undefined}>
                {shown === null && value.hidden ? HIDDEN : formatValue(field, shown)}
              </code>
            );
            return (
              <tr key={value.path}>
                <th scope="row" title={field?.help}>
                  <code className="muted">{value.path}</code>
                </th>
                {wanted && <td>{show(value.desired)}</td>}
                <td>
                  <Group gap="2px 8px">
                    {live ? show(value.live) : <span className="muted">{state === "unknown" ? "unknown" : "–"}</span>}
                    {value.drift ? (
                      <DriftBadge />
                    ) : (
                      differs(value) && <Tag tone="info" icon={EqualNot} label="differs" />
                    )}
                    {value.drift && <DriftMenu slug={slug} address={address} path={value.path} />}
                  </Group>
                </td>
                {wanted && (
                  <td className="muted">
                    {value.defined === undefined ? (
                      ORIGINS[value.origin]
                    ) : (
                      <>Held by a restore. The definition says {show(value.defined)}</>
                    )}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </DataTable>
    </Section>
  );
}
