import type { EffectiveLabels, LabelLayers } from "@headgate/shared/contract";
import { compareText, own } from "@headgate/shared/values";
import { VisuallyHidden } from "@mantine/core";
import styles from "./labels.module.css";
import { DataTable } from "./page.tsx";

interface LabelChipsProps {
  labels: EffectiveLabels;
  /** Say in each chip which layer set it. */
  origins?: boolean;
  /** Past this many, the rest is counted. */
  most?: number;
}

export function LabelChips({ labels, origins, most }: LabelChipsProps) {
  const all = Object.entries(labels).sort(([a], [b]) => compareText(a, b));
  const rest = all.slice(most ?? all.length);
  return (
    <span className={styles.chips}>
      {all.slice(0, most).map(([key, { value, origin }]) => (
        <span key={key} className={styles.chip} title={`${key}=${value}, from ${origin}`}>
          <span className="truncate">
            <span className="muted">{key}=</span>
            {value}
          </span>
          {origins && <span className={styles.origin}>{origin}</span>}
        </span>
      ))}
      {rest.length > 0 && (
        <span className="muted" title={rest.map(([key, { value }]) => `${key}=${value}`).join("\n")}>
          +{rest.length}
        </span>
      )}
    </span>
  );
}

/** The merge: a column for each layer, weakest first, overruled values struck through, and the result. */
export function LabelMergeTable({ layers }: { layers: LabelLayers }) {
  const keys = [...new Set(layers.flatMap(({ labels }) => Object.keys(labels)))].sort(compareText);
  // A backing stream has its bucket's layer and its own, both with the origin "resource".
  const columns = layers.map((layer, index) => ({ ...layer, id: index }));
  return (
    <DataTable label="Label merge">
      <thead>
        <tr>
          <th scope="col">Label</th>
          {columns.map(({ id, origin }) => (
            <th key={id} scope="col" className={styles.layer}>
              {origin}
            </th>
          ))}
          <th scope="col" className={styles.result}>
            Result
          </th>
        </tr>
      </thead>
      <tbody className={styles.merge}>
        {keys.map((key) => {
          const winner = columns.findLast(({ labels }) => Object.hasOwn(labels, key));
          return (
            <tr key={key}>
              <th scope="row">{key}</th>
              {columns.map((layer) => (
                <td key={layer.id}>
                  <LayerValue value={own(layer.labels, key)} overruled={layer !== winner} />
                </td>
              ))}
              <td className={styles.result}>
                <LayerValue value={own(winner?.labels, key)} overruled={false} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </DataTable>
  );
}

function LayerValue({ value, overruled }: { value: string | false | undefined; overruled: boolean }) {
  if (value === undefined) return null;
  const text = value === false ? <i>removed</i> : value || <i>empty</i>;
  if (!overruled) return text;
  return (
    <>
      <s className="muted">{text}</s>
      <VisuallyHidden> (overruled)</VisuallyHidden>
    </>
  );
}
