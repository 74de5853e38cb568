import { formatCount, type JsonObject } from "@headgate/shared";
import { Stack, Text } from "@mantine/core";
import { Equal, Radar } from "lucide-react";
import { Address } from "../../components/address.tsx";
import { FieldDiff } from "../../components/field-diff.tsx";
import { Panel } from "../../components/page.tsx";
import { Banner } from "../../components/plan-verdict.tsx";
import { Callout } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import styles from "./draft.module.css";
import { Answered, AsideTitle, usePreview } from "./previews.tsx";

const MOST_TENANTS = 20;
const MOST_RESOURCES = 8;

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
                <div className={styles.caption}>{tenant}</div>
                <Stack gap={10} p={12}>
                  {errors.map((error) => (
                    <Callout key={error} tone="danger">
                      {error}
                    </Callout>
                  ))}
                  {resources.slice(0, MOST_RESOURCES).map(({ address, labels, other }) => (
                    <div key={address}>
                      <Address address={address} />{" "}
                      {other && (
                        <Text span c="dimmed" size="xs">
                          definition changes
                        </Text>
                      )}
                      <FieldDiff
                        address={address}
                        fields={labels.map(({ key, ...sides }) => ({
                          ...sides,
                          path: `labels.${key}`,
                          drift: false,
                          forcesReplace: false,
                        }))}
                      />
                    </div>
                  ))}
                  <More count={resources.length - MOST_RESOURCES} noun="more resource" />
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

function More({ count, noun }: { count: number; noun: string }) {
  return count > 0 && <Text c="dimmed">And {formatCount(count, noun)}.</Text>;
}
