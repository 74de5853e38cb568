import type { EffectiveLabels, FieldChange } from "@headgate/shared/contract";
import { type FieldType, formatValue, HIDDEN } from "@headgate/shared/fields";
import { fieldAt } from "@headgate/shared/kinds";
import { equal, type Json, own } from "@headgate/shared/values";
import { VisuallyHidden } from "@mantine/core";
import { ArrowRight, RefreshCw } from "lucide-react";
import { lazy, Suspense } from "react";
import { diffItems, type ItemDiff, isUnchanged } from "../lib/diff.ts";
import { DriftBadge } from "./badges.tsx";
import styles from "./field-diff.module.css";
import { LabelChips } from "./labels.tsx";
import { Tag } from "./tag.tsx";

// Few plans have drift, and the menu is a good part of a first load.
const DriftMenu = lazy(async () => ({ default: (await import("./drift-menu.tsx")).DriftMenu }));

/** With more unchanged items than this, they are counted and not listed. */
const CONTEXT_ITEMS = 4;

interface FieldDiffProps {
  address: string;
  fields: FieldChange[];
  /** The labels that it ends up with: a last row, and each changed label's origin. */
  labels?: EffectiveLabels;
  /** With it, a drifted field offers the ways to settle it. */
  slug?: string;
}

/** Each field before and after, in human units. */
export function FieldDiff({ address, fields, labels, slug }: FieldDiffProps) {
  if (fields.length === 0 && !labels) return null;
  return (
    <dl className={styles.fields}>
      {fields.map(({ path, before, after, drift, forcesReplace, hidden }) => {
        const field = fieldAt(address, path);
        const items = diffItems(field, before, after);
        const origin = path.startsWith("labels.") && own(labels, path.slice("labels.".length))?.origin;
        return (
          <div key={path} className={styles.field}>
            <dt title={field?.help}>{path}</dt>
            <dd>
              {items?.length ? (
                <Items items={items} />
              ) : (
                <Values type={field} before={before ?? (hidden ? HIDDEN : null)} after={after} />
              )}
              {origin && <span className={styles.note}>from {origin}</span>}
              {drift && <DriftBadge />}
              {drift && slug && (
                <Suspense>
                  <DriftMenu slug={slug} address={address} path={path} />
                </Suspense>
              )}
              {forcesReplace && (
                <Tag
                  tone="accent"
                  icon={RefreshCw}
                  title="NATS cannot change this field in place."
                  label="forces replace"
                />
              )}
            </dd>
          </div>
        );
      })}
      {labels && (
        <div className={styles.field}>
          <dt>labels</dt>
          <dd>
            <LabelChips labels={labels} origins />
          </dd>
        </div>
      )}
    </dl>
  );
}

function Values({ type, before, after }: { type: FieldType | undefined; before: Json; after: Json }) {
  if (equal(before, after)) return <span>{formatValue(type, after)}</span>;
  return (
    <span className={styles.values}>
      {before !== null && (
        <>
          <del data-tone="danger">{formatValue(type, before)}</del>
          <ArrowRight size={13} className="muted" />
          <VisuallyHidden> becomes </VisuallyHidden>
        </>
      )}
      <ins data-tone={after === null ? "neutral" : "success"}>{formatValue(type, after)}</ins>
    </span>
  );
}

function Items({ items }: { items: ItemDiff[] }) {
  const changed = items.filter((item) => !isUnchanged(item));
  const shown = items.length - changed.length > CONTEXT_ITEMS ? changed : items;
  return (
    <ul className={styles.items}>
      {shown.map((item, index) => (
        <li key={index}>
          <Item {...item} />
        </li>
      ))}
      {shown !== items && <li className={styles.note}>{items.length - changed.length} more unchanged</li>}
    </ul>
  );
}

function Item({ type, before, after, name }: ItemDiff) {
  const text = (value: Json) => `${name === undefined ? "" : `${name}: `}${formatValue(type, value)}`;
  if (before !== undefined && equal(before, after)) return <span className={styles.kept}>{text(before)}</span>;
  return (
    <>
      {before !== undefined && <del data-tone="danger">− {text(before)}</del>}
      {after !== undefined && <ins data-tone="success">+ {text(after)}</ins>}
    </>
  );
}
