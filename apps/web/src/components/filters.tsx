import { formatCount } from "@headgate/shared/values";
import { Button, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useSearch } from "@tanstack/react-router";
import { Search, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { matcher, useSearchParam, useSetSearch } from "../lib/search.ts";
import styles from "./filters.module.css";
import { EmptyState } from "./states.tsx";

export function FilterBar({ children }: { children: ReactNode }) {
  return <div className={styles.bar}>{children}</div>;
}

/** Sets the search parameter `q`. The key "/" goes to it. */
export function SearchBox({ label }: { label: string }) {
  const [value = "", onChange] = useSearchParam("q");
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

interface ChoicesProps {
  label?: string;
  /** The search parameter that it sets. */
  param?: "show" | "state" | "view";
  choices: readonly Choice[];
}

export function Choices({ label = "Show", param = "show", choices }: ChoicesProps) {
  const [value, onChange] = useSearchParam(param);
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

/** A filter for each status or action, in the order of `values`. */
export function filtersBy<T, V extends string>(
  looks: Record<V, { label: string }>,
  of: (item: T) => V,
  values: readonly V[] = Object.keys(looks) as V[],
): Filters<T> {
  return Object.fromEntries(
    values.map((value) => [value, { label: looks[value].label, test: (item: T) => of(item) === value }]),
  );
}

/** The items that match the page's search and its chosen filter, and every filter as a choice with its count. */
export function useFiltered<T>(
  all: readonly T[],
  textsOf: (item: T) => string[],
  filters: Filters<T>,
  param: ChoicesProps["param"] = "show",
) {
  const search = useSearch({ strict: false });
  const matches = matcher(search.q);
  const items = all.filter((item) => matches(...textsOf(item)));
  const each = Object.entries(filters).map(([value, { label, test }]) => ({ value, label, items: items.filter(test) }));
  return {
    shown: each.find(({ value }) => value === search[param])?.items ?? items,
    choices: [{ value: undefined, label: "All", items }, ...each].map(
      ({ value, label, items }): Choice => ({ value, label, count: items.length }),
    ),
  };
}

/** The controls for `useFiltered`. */
export function SearchAndChoices({ label, choices }: { label: string; choices: readonly Choice[] }) {
  return (
    <FilterBar>
      <SearchBox label={label} />
      <Choices choices={choices} />
    </FilterBar>
  );
}

/** `params` are the search parameters that filter the list. */
export function NoMatch({ noun, params = ["q", "show"] }: { noun: string; params?: readonly string[] }) {
  const setSearch = useSetSearch();
  const clear = (
    <Button variant="default" onClick={() => setSearch(Object.fromEntries(params.map((name) => [name, undefined])))}>
      Clear the filters
    </Button>
  );
  return <EmptyState icon={SearchX} title={`No ${noun} matches`} actions={clear} />;
}
