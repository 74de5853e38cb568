import type { Dependent, ResourceDetail } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Address } from "../../components/address.tsx";
import { StatusBadge } from "../../components/badges.tsx";
import { resourceRoute } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { Hint } from "../../components/states.tsx";
import { behind } from "./figures.tsx";

const VERBS: Record<Dependent["as"], string> = { consumer: "Consumes", mirror: "Mirrors", source: "Sources" };

/** What gets its messages from a stream or bucket, and how far behind each is. */
export function Dependents({ slug, resource }: { slug: string; resource: ResourceDetail }) {
  const { dependents, live, state } = resource;
  const self = resource.parent ?? resource.address;
  const listed = dependents.filter(({ as, of, backlog }) => as === "consumer" && of === self && backlog !== null);
  const unlisted = (live?.consumers ?? 0) - listed.length;
  const columns: Column<Dependent>[] = [
    {
      header: "Resource",
      width: "3fr",
      cell: ({ address }) => (
        <Link {...resourceRoute(slug, address)} className={rowLink}>
          <Address address={address} />
        </Link>
      ),
    },
    {
      header: "Reads",
      width: "2fr",
      cell: ({ as, of }) => <span className="muted truncate">{`${VERBS[as]} ${of === self ? "it" : of}`}</span>,
    },
    { header: "State", width: "110px", cell: ({ state }) => <StatusBadge status={state} plain /> },
    { header: "Backlog", width: "130px", cell: ({ backlog }) => behind(backlog) },
  ];
  return (
    <Section title="Consumers and copies" description="Copies in other accounts cannot be seen from here.">
      {dependents.length > 0 ? (
        <RowTable
          label="Consumers and copies"
          columns={columns}
          items={dependents}
          keyOf={({ address, of }) => `${address} ${of}`}
        />
      ) : (
        unlisted <= 0 && <Text c="dimmed">{state === "unknown" ? "Unknown until the server answers." : "None."}</Text>
      )}
      {unlisted > 0 && <Hint>Not listed: {formatCount(unlisted, "consumer")}, ephemeral or the server's own.</Hint>}
    </Section>
  );
}
