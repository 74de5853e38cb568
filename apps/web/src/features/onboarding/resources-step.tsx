import { formatCount } from "@headgate/shared";
import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Radar } from "lucide-react";
import { useState } from "react";
import { ButtonLink, TextLink } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { Callout, Loading } from "../../components/states.tsx";
import { ChoiceCards } from "../../editing/choice-cards.tsx";
import { ImportWarnings, Proposal } from "../../editing/manifest/proposal.tsx";
import { addAccount, TEMPLATES } from "../../editing/manifest/templates.ts";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { connectionsQuery } from "../../lib/queries.ts";

const { blank: _blank, ...STARTERS } = TEMPLATES;
type Start = keyof typeof STARTERS | "adopt";

export interface ResourcesStepProps {
  slug: string;
  connection: string;
  /** The account does not exist yet, so the manifest defines it too. */
  withAccount?: boolean;
  onBack(): void;
}

export function ResourcesStep({ slug, connection, withAccount, onBack }: ResourcesStepProps) {
  const connections = useQuery(connectionsQuery(slug));
  const live = useQuery({
    queryKey: ["tenants", slug, "import"],
    queryFn: () => unwrap(api.POST("/tenants/{slug}/import", { params: { path: { slug } }, body: { format: "live" } })),
    enabled: !withAccount && (connections.data?.some(({ name, pending }) => name === connection && !pending) ?? false),
    gcTime: 0,
  });
  const found = live.data?.manifest.resources?.length ?? 0;
  const [chosen, choose] = useState<Start>();
  const start = chosen ?? (found > 0 ? "adopt" : "events");
  const adopt = {
    label: "Adopt what is there",
    icon: Radar,
    help: `${formatCount(found, "resource")} found. None is recreated.`,
  };
  return (
    <Section
      title="What should it have?"
      description={
        <>
          Coming from Terraform, NACK or nats scripts?{" "}
          <TextLink to="/tenants/$slug/import" params={{ slug }} search={{ format: "terraform" }} underline="always">
            Import their files
          </TextLink>{" "}
          instead.
        </>
      }
    >
      {connections.isLoading || live.isLoading ? (
        <Loading />
      ) : (
        <>
          {live.error && (
            <Callout tone="warning" title="Headgate could not look for resources to adopt">
              {problemOf(live.error).detail}
            </Callout>
          )}
          <ChoiceCards<Start>
            label="Start with"
            cards={{ ...(found > 0 && { adopt }), ...STARTERS }}
            value={start}
            onChange={choose}
          />
          {start === "adopt" && <ImportWarnings warnings={live.data?.warnings ?? []} />}
          <Proposal
            slug={slug}
            yaml={
              start === "adopt"
                ? (live.data?.yaml ?? "")
                : withAccount
                  ? addAccount(STARTERS[start].yaml)
                  : STARTERS[start].yaml
            }
            suggested="main"
            back={
              <>
                <Button variant="subtle" onClick={onBack}>
                  Back
                </Button>
                <ButtonLink variant="subtle" to="/tenants/$slug" params={{ slug }}>
                  Skip
                </ButtonLink>
              </>
            }
          />
        </>
      )}
    </Section>
  );
}
