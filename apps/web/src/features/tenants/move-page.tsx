import type { Change, MoveRequest, Plan } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Group, NativeSelect, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { MoveRight, Plug } from "lucide-react";
import { useState } from "react";
import { Address } from "../../components/address.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { BlockerList, WarningList } from "../../components/notices.tsx";
import { DataTable, Section } from "../../components/page.tsx";
import { OpenPlanButton } from "../../components/plan-button.tsx";
import { Callout, EmptyState, Hint, Loaded } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { formatMilliseconds } from "../../lib/duration.ts";
import { connectionsQuery, namesOf, tenantQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

const route = getRouteApi("/_app/tenants/$slug/move");

const planMove = (slug: string, body: MoveRequest) =>
  unwrap(api.POST("/tenants/{slug}/move", { params: { path: { slug } }, body })) as Promise<Plan>;

export function MovePage() {
  const { slug } = route.useParams();
  const [connections, tenant] = [useQuery(connectionsQuery(slug)), useQuery(tenantQuery(slug))];
  const mayPlan = useCan("planner", slug);
  const names = namesOf(connections.data);
  const add = (
    <ButtonLink to="/tenants/$slug/connections" params={{ slug }}>
      Add a connection
    </ButtonLink>
  );
  return (
    <Section
      title="Move to another server"
      description="Streams and buckets are copied while they take messages, and change over together at the end."
    >
      <Loaded query={connections}>
        {() =>
          names.length < 2 ? (
            <EmptyState icon={Plug} title="There is nowhere to move to" actions={add}>
              A move needs a second connection, with the new server's address and login.
            </EmptyState>
          ) : mayPlan ? (
            <Loaded query={tenant}>
              {({ defaultConnection = "default" }) => <Choice slug={slug} names={names} usual={defaultConnection} />}
            </Loaded>
          ) : (
            <Callout>Planning a move takes the role planner.</Callout>
          )
        }
      </Loaded>
    </Section>
  );
}

function Choice({ slug, names, usual }: { slug: string; names: readonly string[]; usual: string }) {
  const [from, setFrom] = useState(names.includes(usual) ? usual : String(names[0]));
  const [chosen, setTo] = useState<string>();
  const others = names.filter((name) => name !== from);
  const to = chosen !== undefined && others.includes(chosen) ? chosen : String(others[0]);
  const preview = useQuery({
    queryKey: ["tenants", slug, "move", from, to],
    queryFn: () => planMove(slug, { from, to, preview: true }),
  });
  return (
    <Stack>
      <Group align="end">
        <NativeSelect
          miw={160}
          label="From"
          data={names}
          value={from}
          onChange={(event) => setFrom(event.currentTarget.value)}
        />
        <NativeSelect
          miw={160}
          label="To"
          data={others}
          value={to}
          onChange={(event) => setTo(event.currentTarget.value)}
        />
        <OpenPlanButton leftSection={<MoveRight size={15} />} store={() => planMove(slug, { from, to })}>
          Plan the move
        </OpenPlanButton>
      </Group>
      <Loaded query={preview}>{(plan) => <Preview slug={slug} plan={plan} />}</Loaded>
      <Hint>
        Nothing happens until you apply the plan. Applications have to retry a publish that gets no answer, and connect
        to the new server when the old one stops answering for their streams.
      </Hint>
    </Stack>
  );
}

const holdsMessages = ({ address, action, parent }: Change) =>
  action === "replace" && !parent && /^(stream|kv|object-store)\//.test(address);

function Preview({ slug, plan }: { slug: string; plan: Plan }) {
  const moving = plan.changes.filter(holdsMessages);
  return (
    <>
      <BlockerList blockers={plan.blockers} slug={slug} />
      <WarningList warnings={plan.warnings} />
      {moving.length === 0 && plan.blockers.length === 0 && (
        <Callout>No stream or bucket is on that connection.</Callout>
      )}
      {moving.length > 0 && (
        <DataTable label="What moves">
          <thead>
            <tr>
              <th>Resource</th>
              <th>How</th>
              <th>Publishers wait</th>
              <th>Delivered again</th>
            </tr>
          </thead>
          <tbody>
            {moving.map((change) => (
              <Row key={change.address} change={change} />
            ))}
          </tbody>
        </DataTable>
      )}
    </>
  );
}

function Row({ change: { address, hazards } }: { change: Change }) {
  const { online, expectedWaitMs, redeliveries } = hazards.find((hazard) => hazard.online !== undefined) ?? {};
  return (
    <tr>
      <td>
        <Address address={address} />
      </td>
      <td>
        {online === undefined && <Tag tone="danger">Made again, empty</Tag>}
        {online === false && <Tag tone="warning">Closed while copied</Tag>}
        {online && <Tag tone="success">Online</Tag>}
      </td>
      <td>{expectedWaitMs === undefined ? "–" : `about ${formatMilliseconds(expectedWaitMs)}`}</td>
      <td>{redeliveries === undefined ? "–" : formatCount(redeliveries, "message")}</td>
    </tr>
  );
}
