import { formatCount } from "@headgate/shared/values";
import { Button, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { Search, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import styles from "./filters.module.css";
import { EmptyState } from "./states.tsx";

export function FilterBar({ children }: { children: ReactNode }) {
  return <div className={styles.bar}>{children}</div>;
}

interface Control {
  label: string;
  value: string | undefined;
  onChange(value: string | undefined): void;
}

/** The key "/" goes to it. */
export function SearchBox({ label, value = "", onChange }: Control) {
  const input = useRef<HTMLInputElement>(null);
  // The address follows typing a moment late, so it may lead only while the box is not in use.
  const [text, setText] = useState(value);
  useEffect(() => {
    if (document.activeElement !== input.current) setText(value);
  }, [value]);
  useHotkeys([["/", () => input.current?.focus()]]);
  return (
    <TextInput
      ref={input}
      type="search"
      className={styles.search}
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      value={text}
      onChange={({ currentTarget }) => {
        setText(currentTarget.value);
        onChange(currentTarget.value || undefined);
      }}
    />
  );
}

export interface Choice {
  /** undefined is the default choice. */
  value: string | undefined;
  label: string;
  /** A choice that counts 0 is left out. */
  count?: number;
}

export function Choices({ label, value, onChange, choices }: Control & { choices: readonly Choice[] }) {
  return (
    <fieldset aria-label={label} className={styles.choices}>
      {choices
        .filter((choice) => choice.count !== 0 || choice.value === undefined || choice.value === value)
        .map((choice) => (
          <button
            key={choice.label}
            type="button"
            aria-pressed={choice.value === value}
            onClick={() => onChange(choice.value)}
          >
            {choice.label} {choice.count !== undefined && <span>{formatCount(choice.count)}</span>}
          </button>
        ))}
    </fieldset>
  );
}

export type Filters<T> = Record<string, { label: string; test(item: T): unknown }>;

/** The items that the chosen filter lets through, and every filter as a choice with its count. */
export function applyFilter<T>(items: readonly T[], filters: Filters<T>, chosen: string | undefined) {
  const each = Object.entries(filters).map(([value, { label, test }]) => ({ value, label, items: items.filter(test) }));
  return {
    shown: each.find(({ value }) => value === chosen)?.items ?? items,
    choices: [{ value: undefined, label: "All", items }, ...each].map(
      ({ value, label, items }): Choice => ({ value, label, count: items.length }),
    ),
  };
}

export function NoMatch({ noun, onClear }: { noun: string; onClear(): void }) {
  const clear = (
    <Button variant="default" onClick={onClear}>
      Clear the filters
    </Button>
  );
  return <EmptyState icon={SearchX} title={`No ${noun} matches`} actions={clear} />;
}
