import type { Change, Resource } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams, useSearch } from "@tanstack/react-router";
import { Workflow } from "lucide-react";
import { useDeferredValue, useMemo } from "react";
import { FilterBar, NoMatch, SearchBox } from "../../components/filters.tsx";
import { BlockerList } from "../../components/notices.tsx";
import { Section } from "../../components/page.tsx";
import { Callout, EmptyState, Hint, Loaded } from "../../components/states.tsx";
import { shortId } from "../../lib/ids.ts";
import { outagesIn, planQuery, resourcesQuery } from "../../lib/queries.ts";
import { matcher } from "../../lib/search.ts";
import { Flows, NodeGrid } from "./canvas.tsx";
import { buildGraph, narrow } from "./model.ts";

/** More than this takes seconds to lay out, and cannot be read anyway. */
const MOST_NODES = 250;

const from = "/_app/tenants/$slug/graph";

export function GraphPage() {
  const { slug } = useParams({ from });
  const { plan: id } = useSearch({ from });
  const resources = useQuery(resourcesQuery(slug));
  const plan = useQuery({ ...planQuery(id ?? ""), enabled: id !== undefined });
  return (
    <Loaded query={resources}>
      {(data) => (
        <Stack gap="sm">
          <BlockerList slug={slug} blockers={outagesIn(data)} />
          {id ? (
            <Loaded query={plan}>
              {({ changes }) => <GraphView slug={slug} resources={data.items} changes={changes} />}
            </Loaded>
          ) : (
            (data.items.length > 0 || data.unread.length === 0) && <GraphView slug={slug} resources={data.items} />
          )}
        </Stack>
      )}
    </Loaded>
  );
}

function GraphView({ slug, resources, changes }: { slug: string; resources: Resource[]; changes?: Change[] }) {
  const { q, plan } = useSearch({ from });
  const query = useDeferredValue(q);
  const whole = useMemo(() => buildGraph(resources, changes), [resources, changes]);
  const { flows, alone, total } = useMemo(() => {
    const matches = matcher(query);
    const { nodes, edges, total } = narrow(whole, ({ address }) => matches(address), MOST_NODES);
    const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
    return {
      flows: { nodes: nodes.filter(({ address }) => linked.has(address)), edges },
      alone: nodes.filter(({ address }) => !linked.has(address)),
      total,
    };
  }, [whole, query]);
  const shown = flows.nodes.length + alone.length;

  if (whole.nodes.length === 0) {
    return (
      <EmptyState icon={Workflow} title="Nothing to draw yet">
        Streams, their sources and mirrors, and their consumers show here.
      </EmptyState>
    );
  }
  return (
    <>
      <FilterBar>
        <SearchBox label="Focus on a name" />
        <Hint>
          Messages flow from left to right. Marks show the changes{" "}
          {plan ? (
            <>
              of{" "}
              <Link to="/plans/$id" params={{ id: plan }} className="quiet">
                plan <code>{shortId(plan)}</code>
              </Link>
            </>
          ) : (
            "that are waiting"
          )}
          .
        </Hint>
      </FilterBar>
      {total > shown && (
        <Callout>
          Showing {shown} of {formatCount(total)} resources. Type a name to see only what is linked to it. A stream's
          own page lists all that depends on it.
        </Callout>
      )}
      {shown === 0 && <NoMatch noun="resource" />}
      <div>
        {flows.nodes.length > 0 && <Flows slug={slug} graph={flows} />}
        {alone.length > 0 && (
          <Section title="Standing alone" description="These have no source, mirror or consumer.">
            <NodeGrid slug={slug} nodes={alone} />
          </Section>
        )}
      </div>
    </>
  );
}
