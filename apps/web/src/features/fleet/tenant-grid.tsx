// biome-ignore-all lint/a11y/useSemanticElements: a select element cannot be laid out as a grid
// biome-ignore-all lint/a11y/useFocusableInteractive: the list box holds the focus, and names its active option

import type { FleetPlan, Rollout, RolloutTenantStatus } from "@headgate/shared/contract";
import { formatCount, own } from "@headgate/shared/values";
import type { ButtonProps } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import { type KeyboardEvent, memo, useState } from "react";
import { Dock } from "../../components/dock.tsx";
import { filtersBy, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Panel } from "../../components/page.tsx";
import { Tag } from "../../components/tag.tsx";
import { TENANT_LOOKS } from "./looks.tsx";
import styles from "./tenant-grid.module.css";

/** Up to this many cells have room for their names. */
const MOST_NAMED = 60;
/** More would make the page slow. The bands share them, and a search or a filter finds the rest. */
const MOST_CELLS = 2000;
const STATUSES = ["failed", "skipped", "running", "waiting", "queued", "halted", "cancelled", "succeeded"] as const;

interface Context {
  rollout: Rollout;
  plan: FleetPlan | undefined;
}

/** A tenant's run or, if it has none, its plan. */
function detailsOf(slug: string, { rollout, plan }: Context) {
  const [runId, planId] = [own(rollout.runs, slug), own(plan?.plans, slug)];
  if (runId) return { to: "/runs/$id", params: { id: runId } } as const;
  return planId ? ({ to: "/plans/$id", params: { id: planId } } as const) : undefined;
}

export function DetailsLink({ slug, size, ...context }: Context & Pick<ButtonProps, "size"> & { slug: string }) {
  const route = detailsOf(slug, context);
  if (!route) return null;
  return (
    <ButtonLink {...route} size={size} variant="default" rightSection={<ArrowRight size={13} />}>
      Open the {route.to === "/runs/$id" ? "run" : "plan"}
    </ButtonLink>
  );
}

/** A cell for each tenant, wave by wave. It is one tab stop, in which the arrow keys move. */
export function TenantGrid(context: Context) {
  const { tenants, waves, reasons } = context.rollout;

  const navigate = useNavigate();
  const [chosen, setChosen] = useState<string>();

  const statusOf = (slug: string) => own(tenants, slug) ?? "skipped";
  const filters = filtersBy(TENANT_LOOKS, statusOf, STATUSES);
  const { shown, choices } = useFiltered(Object.keys(tenants), (slug) => [slug], filters);
  const [visible, inWaves] = [new Set(shown), new Set(waves.flat())];
  const outside = shown.filter((slug) => !inWaves.has(slug));
  const bands = [
    ...waves.map((slugs, index) => ({ title: `Wave ${index + 1}`, slugs: slugs.filter((slug) => visible.has(slug)) })),
    { title: "Left out", slugs: outside.filter((slug) => statusOf(slug) !== "succeeded") },
    { title: "Nothing to change", slugs: outside.filter((slug) => statusOf(slug) === "succeeded") },
  ].filter(({ slugs }) => slugs.length > 0);
  const perBand = shown.length > MOST_CELLS ? Math.ceil(MOST_CELLS / bands.length) : MOST_CELLS;
  const active = chosen !== undefined && visible.has(chosen) ? chosen : undefined;

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const route = event.key === "Enter" && active !== undefined && detailsOf(active, context);
    if (route) return void navigate(route);
    const cells = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-slug]")];
    const next = neighbour(
      cells,
      cells.findIndex((cell) => cell.dataset.slug === active),
      event.key,
    );
    if (!next) return;
    event.preventDefault();
    setChosen(next.dataset.slug);
    next.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <SearchAndChoices label="Find a tenant" choices={choices} />
      {shown.length === 0 ? (
        <NoMatch noun="tenant" />
      ) : (
        <Panel
          role="listbox"
          aria-label="Tenants by wave"
          aria-activedescendant={active && `tenant-${active}`}
          tabIndex={0}
          data-named={shown.length <= MOST_NAMED || undefined}
          className={styles.grid}
          onKeyDown={onKeyDown}
          onClick={({ target }) => setChosen((target as Element).closest<HTMLElement>("[data-slug]")?.dataset.slug)}
        >
          {bands.map(({ title, slugs }) => (
            <div key={title} role="group" aria-label={title} className={styles.band}>
              <div className={styles.title} aria-hidden>
                <strong>{title}</strong>{" "}
                <span className="muted">
                  {formatCount(slugs.length, "tenant")}
                  {slugs.length > perBand && `, the first ${formatCount(perBand)} shown`}
                </span>
              </div>
              <div className={styles.cells}>
                {slugs.slice(0, perBand).map((slug) => (
                  <Cell key={slug} slug={slug} status={statusOf(slug)} selected={slug === active} />
                ))}
              </div>
            </div>
          ))}
        </Panel>
      )}
      <div className={styles.legend}>
        {STATUSES.filter((status) => shown.some((slug) => statusOf(slug) === status)).map((status) => (
          <Tag key={status} plain {...TENANT_LOOKS[status]} />
        ))}
        {shown.length > 0 && (
          <span className="muted">
            Choose a cell, by click or with the arrow keys, for its details.
            {shown.length > MOST_CELLS && " Search or filter to see the others."}
          </span>
        )}
      </div>
      {active && (
        <Dock
          status={
            <span className={styles.details}>
              <strong>{active}</strong> <Tag plain {...TENANT_LOOKS[statusOf(active)]} /> {own(reasons, active)}
            </span>
          }
        >
          <DetailsLink slug={active} {...context} />
        </Dock>
      )}
    </>
  );
}

/** Memoised: of a thousand cells, each refresh changes few. */
const Cell = memo(({ slug, status, selected }: { slug: string; status: RolloutTenantStatus; selected: boolean }) => {
  const { tone, icon: Icon, label } = TENANT_LOOKS[status];
  return (
    <div
      id={`tenant-${slug}`}
      role="option"
      aria-selected={selected}
      aria-label={`${slug}: ${label}`}
      title={`${slug}: ${label}`}
      data-slug={slug}
      data-tone={tone}
    >
      <Icon size={14} strokeWidth={2.2} />
      <span className="truncate">{slug}</span>
    </div>
  );
});

/** The cell that a key leads to. Rows wrap with the window, so up and down go by where cells are drawn. */
function neighbour(cells: HTMLElement[], index: number, key: string): HTMLElement | undefined {
  if (key === "Home" || key === "End") return cells.at(key === "Home" ? 0 : -1);
  if (!key.startsWith("Arrow")) return undefined;
  const from = cells[index];
  if (!from) return cells[0];
  if (key === "ArrowLeft" || key === "ArrowRight") return cells[index + (key === "ArrowLeft" ? -1 : 1)] ?? from;
  const ahead = key === "ArrowDown" ? cells.slice(index) : cells.slice(0, index).reverse();
  const top = ahead.find((cell) => cell.offsetTop !== from.offsetTop)?.offsetTop;
  const distance = (cell: HTMLElement) => Math.abs(cell.offsetLeft - from.offsetLeft);
  return ahead.filter((cell) => cell.offsetTop === top).sort((a, b) => distance(a) - distance(b))[0] ?? from;
}
