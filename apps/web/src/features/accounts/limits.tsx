import type { Schemas } from "@headgate/client";
import type { AccountUse } from "@headgate/shared/contract";
import { quotasOf } from "@headgate/shared/kinds";
import { Address } from "../../components/address.tsx";
import { Facts } from "../../components/facts.tsx";
import { ButtonLink, resourceRoute } from "../../components/links.tsx";
import { Meter } from "../../components/meter.tsx";
import { Section } from "../../components/page.tsx";
import { Callout } from "../../components/states.tsx";

/** An account's limits beside its use. */
export function Limits({ slug, account }: { slug: string; account: Schemas["AccountUse"] }) {
  const { address, operator, key, error, missing } = account;
  const quotas = quotasOf(account as AccountUse).map(({ label, text, used, limit }) => [
    label,
    <Meter key={label} used={used} limit={limit}>
      {text}
    </Meter>,
  ]);
  const trouble = missing
    ? "The account is gone"
    : quotas.length === 0
      ? "Its limits and use are not known"
      : undefined;
  return (
    <Section
      title={<Address address={address} />}
      description={
        <>
          Under the operator {operator}, with the key <code className="address">{key}</code>
        </>
      }
      actions={
        <ButtonLink variant="default" {...resourceRoute(slug, address)}>
          View configuration
        </ButtonLink>
      }
    >
      {error && (
        <Callout tone={missing ? "danger" : "warning"} title={trouble}>
          {error} {missing && "The next plan brings it back with the same key, so that its credentials work again."}
        </Callout>
      )}
      {quotas.length > 0 && <Facts facts={Object.fromEntries(quotas)} />}
    </Section>
  );
}
