import { canonicalJson, formatCount, type JsonObject, type Reach as Reached } from "@headgate/shared";
import { Group, Stack } from "@mantine/core";
import { Equal, Radar } from "lucide-react";
import { Address } from "../../components/address.tsx";
import { FieldDiff } from "../../components/field-diff.tsx";
import { Panel } from "../../components/page.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { Callout, Hint } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { Answered, AsideTitle, More, usePreview } from "./previews.tsx";

const MOST_TENANTS = 20;
const MOST_RESOURCES = 12;

/** The resources, in all tenants, whose definition a draft of shared documents would change. */
export function Reach({ draft }: { draft: { settings?: JsonObject; blueprints?: Record<string, string> } }) {
  const preview = usePreview(["fleet", "reach"], draft, (question, signal) =>
    unwrap(api.POST("/fleet/reach", { body: { draft: question }, signal })),
  );
  return (
    <>
      <AsideTitle title="Reach" note="before you save" busy={preview.waiting} />
      <Answered preview={preview}>
        {({ tenants, total }) => (
          <>
            {total.tenants === 0 ? (
              <Banner compact tone="neutral" icon={Equal} headline="This reaches no resource." />
            ) : (
              <Banner
                compact
                tone={tenants.some(({ errors }) => errors.length > 0) ? "danger" : "info"}
                icon={Radar}
                headline={`This reaches ${formatCount(total.resources, "resource")} in ${formatCount(total.tenants, "tenant")}.`}
              >
                Each tenant gets it with its next apply.
              </Banner>
            )}
            {tenants.slice(0, MOST_TENANTS).map(({ tenant, resources, errors }) => (
              <Panel key={tenant} role="article" aria-label={tenant}>
                <div className="caption">{tenant}</div>
                <Stack gap={16} p={12}>
                  {errors.map((error) => (
                    <Callout key={error} tone="danger">
                      {error}
                    </Callout>
                  ))}
                  <Changes resources={resources} />
                </Stack>
              </Panel>
            ))}
            <More count={total.tenants - Math.min(tenants.length, MOST_TENANTS)} noun="more tenant" />
          </>
        )}
      </Answered>
    </>
  );
}

/** Each distinct change once, over the resources that get it. */
function Changes({ resources }: { resources: Reached["tenants"][number]["resources"] }) {
  const groups = new Map<string, (typeof resources)[number] & { addresses: string[] }>();
  for (const resource of resources) {
    const key = canonicalJson([resource.labels, resource.other]);
    const group = groups.get(key) ?? { ...resource, addresses: [] };
    group.addresses.push(resource.address);
    groups.set(key, group);
  }
  const shown = [...groups.values()].slice(0, MOST_RESOURCES);
  return (
    <>
      {shown.map(({ address, labels, other, addresses }) => (
        <Stack key={address} gap={4}>
          <FieldDiff
            address={address}
            fields={labels.map(({ key, ...sides }) => ({
              ...sides,
              path: `labels.${key}`,
              drift: false,
              forcesReplace: false,
            }))}
          />
          {other && <Hint>Added, removed or defined differently</Hint>}
          <Group gap="2px 14px">
            {addresses.slice(0, MOST_RESOURCES).map((each) => (
              <Address key={each} address={each} />
            ))}
          </Group>
          <More count={addresses.length - MOST_RESOURCES} noun="more resource" />
        </Stack>
      ))}
      <More count={groups.size - shown.length} noun="other change" />
    </>
  );
}
