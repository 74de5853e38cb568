import { type BrokenRule, byRule } from "@headgate/shared/contract";
import { append, formatCount } from "@headgate/shared/values";
import { Group, Stack } from "@mantine/core";
import { Address } from "../../components/address.tsx";
import { Panel } from "../../components/page.tsx";
import { Hint } from "../../components/states.tsx";
import { Answered, AsideTitle, More, usePreview } from "../../editing/draft/previews.tsx";
import { ComplianceBanner, EnforceTag, UnknownTenants } from "./findings.tsx";
import { tryPolicies } from "./queries.ts";

const MOST_TENANTS = 10;
const MOST_RESOURCES = 6;

/** Whom a policy would catch. Without a `text`, as while it has faults, nothing is asked. */
export function Caught({ name, text }: { name: string; text: string | undefined }) {
  const preview = usePreview(["policies", name], text === undefined ? undefined : { [name]: text }, tryPolicies);
  return (
    <>
      <AsideTitle title="Whom it catches" note="on the servers now" busy={preview.waiting} />
      {text !== undefined && (
        <Answered preview={preview}>
          {(compliance) => (
            <>
              <ComplianceBanner compliance={compliance} compact />
              {byRule(compliance.items).map((broken) => (
                <Rule key={`${broken.rule} ${broken.detail}`} {...broken} />
              ))}
              <UnknownTenants tenants={compliance.tenants} />
            </>
          )}
        </Answered>
      )}
    </>
  );
}

function Rule({ rule, enforce, detail, breaches }: BrokenRule) {
  const tenants = new Map<string, string[]>();
  for (const { tenant, address } of breaches) append(tenants, tenant, address);
  return (
    <Panel role="article" aria-label={rule}>
      <Stack gap={8} p={12}>
        <div>
          <Group gap={8}>
            <strong>{rule}</strong>
            <EnforceTag enforce={enforce} />
            <span className="muted">{formatCount(breaches.length, "resource")}</span>
          </Group>
          <Hint>{detail}</Hint>
        </div>
        {[...tenants].slice(0, MOST_TENANTS).map(([tenant, addresses]) => (
          <Group key={tenant} gap="2px 12px" align="baseline">
            <span>{tenant}</span>
            {[...new Set(addresses)].slice(0, MOST_RESOURCES).map((address) => (
              <Address key={address} address={address} />
            ))}
            <More count={addresses.length - MOST_RESOURCES} noun="more resource" />
          </Group>
        ))}
        <More count={tenants.size - MOST_TENANTS} noun="more tenant" />
      </Stack>
    </Panel>
  );
}
