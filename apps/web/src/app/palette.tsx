import { Modal, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useNavigate, useParams } from "@tanstack/react-router";
import { Building2, CornerDownLeft, FileDiff, LoaderCircle, type LucideIcon, Search, SunMoon } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { KIND_LOOKS } from "../components/address.tsx";
import { resourceRoute } from "../components/links.tsx";
import { ProblemAlert } from "../components/states.tsx";
import { useOpenPlan } from "../lib/open-plan.ts";
import { fleetStatusQuery, resourcesQuery } from "../lib/queries.ts";
import { matcher } from "../lib/search.ts";
import { allows, useCan, useSession } from "../lib/session.ts";
import type { Destination } from "./destinations.ts";
import { commands, pages, tenantTabs } from "./destinations.ts";
import styles from "./palette.module.css";

const MOST_SHOWN = 40;

interface Entry {
  label: string;
  hint: string;
  icon: LucideIcon;
  run(): unknown;
}

function useEntries(slug: string): Entry[] {
  const navigate = useNavigate();
  const session = useSession();
  const { setColorScheme } = useMantineColorScheme();
  const otherScheme = useComputedColorScheme() === "dark" ? "light" : "dark";
  const tenants = useQuery(fleetStatusQuery).data ?? [];
  const resources = useQuery({ ...resourcesQuery(slug), enabled: slug !== "" }).data?.items ?? [];

  const offer = ({ label, icon, to, role = "viewer" }: Destination): Entry[] => {
    const inTenant = to.includes("$slug");
    const allowed = inTenant ? slug && allows(session, role, slug) : role === "viewer" || allows(session, role);
    return allowed
      ? [{ label, icon, hint: inTenant ? slug : "Headgate", run: () => navigate({ to, params: { slug } }) }]
      : [];
  };
  return [
    ...[...tenantTabs, ...pages, ...commands].flatMap(offer),
    { label: `Switch to the ${otherScheme} theme`, hint: "", icon: SunMoon, run: () => setColorScheme(otherScheme) },
    ...tenants.map(({ tenant, name }) => ({
      label: name || tenant,
      hint: `tenant ${tenant}`,
      icon: Building2,
      run: () => navigate({ to: "/tenants/$slug", params: { slug: tenant } }),
    })),
    ...resources.map(({ address, kind }) => ({
      label: address,
      hint: "resource",
      icon: KIND_LOOKS[kind].icon,
      run: () => navigate(resourceRoute(slug, address)),
    })),
  ];
}

export default function Palette({ onClose }: { onClose(): void }) {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const { slug = "" } = useParams({ strict: false });
  const plan = useOpenPlan(slug);
  const planning: Entry = {
    label: "Plan changes",
    hint: slug,
    icon: FileDiff,
    run: () => plan.mutate({}, { onSuccess: onClose }),
  };
  const mayPlan = useCan("planner", slug) && slug !== "";
  const matches = matcher(query);
  const entries = [...(mayPlan ? [planning] : []), ...useEntries(slug)]
    .filter(({ label, hint }) => matches(label, hint))
    .sort((a, b) => Number(matches(b.label)) - Number(matches(a.label)))
    .slice(0, MOST_SHOWN);

  function choose(entry: Entry | undefined) {
    if (!entry || plan.isPending) return;
    // Planning takes a moment and may fail, so the palette stays until it is done.
    if (entry !== planning) onClose();
    entry.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: entries.length - 1 }[event.key];
    if (event.key === "Enter") choose(entries[active]);
    else if (step !== undefined && entries.length > 0) setActive((active + step) % entries.length);
    else return;
    event.preventDefault();
  }

  return (
    <Modal.Root opened onClose={onClose} size={600} padding={0} radius={12} yOffset="12vh">
      <Modal.Overlay backgroundOpacity={0.45} />
      <Modal.Content aria-label="Command palette" className={styles.palette}>
        <div className={styles.search}>
          {plan.isPending ? <LoaderCircle size={17} className="muted spin" /> : <Search size={17} className="muted" />}
          <input
            data-autofocus
            role="combobox"
            aria-label="Go to a page, tenant or resource"
            placeholder="Go to a page, tenant or resource…"
            aria-expanded={entries.length > 0}
            aria-controls="palette"
            aria-activedescendant={entries[active] && `palette-${active}`}
            value={query}
            onKeyDown={onKeyDown}
            onChange={({ currentTarget }) => {
              setQuery(currentTarget.value);
              setActive(0);
            }}
          />
        </div>
        <ProblemAlert error={plan.error} />
        {entries.length === 0 && (
          <p role="status" className={styles.none}>
            Nothing matches.
          </p>
        )}
        <div id="palette" role="listbox" aria-label="Matches" hidden={entries.length === 0} className={styles.options}>
          {entries.map((entry, index) => (
            <button
              key={`${entry.hint} ${entry.label}`}
              id={`palette-${index}`}
              ref={index === active ? (option) => void option?.scrollIntoView({ block: "nearest" }) : undefined}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseMove={() => setActive(index)}
              onClick={() => choose(entry)}
            >
              <entry.icon size={16} className="muted" />
              <span className="truncate">{entry.label}</span>
              <small className="truncate">{entry.hint}</small>
              <CornerDownLeft size={14} className={styles.enter} />
            </button>
          ))}
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}
