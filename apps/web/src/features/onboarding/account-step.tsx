import { listSome } from "@headgate/shared";
import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Section } from "../../components/page.tsx";
import { PlanButton } from "../../components/plan-button.tsx";
import { Callout, Loaded } from "../../components/states.tsx";
import { resourcesQuery } from "../../lib/queries.ts";
import { ResourcesStep, type ResourcesStepProps } from "./resources-step.tsx";

/** Under an operator, the first plan has to make the account too. */
export function AccountStep(props: ResourcesStepProps) {
  const { slug } = props;
  return (
    <Loaded query={useQuery(resourcesQuery(slug))}>
      {({ items }) => {
        const account = items.find(({ kind }) => kind === "account");
        if (!account || account.live) return <ResourcesStep {...props} withAccount={!account} />;
        const addresses = items.map(({ address }) => address);
        return (
          <Section title="What should it have?">
            <Callout title={`Its account is defined in ${account.document}`}>
              The first plan makes {listSome(addresses, 6)}. You can add manifests of its own afterwards.
            </Callout>
            <Group justify="flex-end">
              <PlanButton slug={slug}>Review plan</PlanButton>
            </Group>
          </Section>
        );
      }}
    </Loaded>
  );
}
