import type { Resource } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Modal, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CodeBlock } from "../../components/code-block.tsx";
import { WarningList } from "../../components/notices.tsx";
import { Loaded, ProblemAlert } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { freeName } from "../../lib/names.ts";
import { useOpenPlan } from "../../lib/open-plan.ts";
import { allManifests, namesOf } from "../../lib/queries.ts";

/** A new manifest for each connection, under a name that no manifest has, so that none is overwritten. */
async function draftAdoption(slug: string, resources: Resource[]) {
  const taken = namesOf(await allManifests(slug));
  const profiles = new Set(resources.map(({ connection }) => connection.profile));
  return Promise.all(
    [...profiles].map(async (profile) => {
      const name = freeName("adopted", taken);
      taken.push(name);
      const only = resources.filter(({ connection }) => connection.profile === profile).map(({ address }) => address);
      const body = { format: "live", connection: profile, only } as const;
      return { name, ...(await unwrap(api.POST("/tenants/{slug}/import", { params: { path: { slug } }, body }))) };
    }),
  );
}

export function AdoptDialog({ slug, resources, onClose }: { slug: string; resources: Resource[]; onClose(): void }) {
  const plan = useOpenPlan(slug);
  const adoption = useQuery({
    queryKey: ["tenants", slug, "adoption", resources.map(({ address }) => address)],
    queryFn: () => draftAdoption(slug, resources),
    gcTime: 0,
  });
  const subject = resources.length === 1 ? resources[0]?.address : formatCount(resources.length, "resource");
  return (
    <Modal opened onClose={onClose} title={`Adopt ${subject}`} size="lg">
      <Loaded query={adoption}>
        {(drafts) => (
          <Stack gap="sm">
            <Text c="dimmed">
              Headgate wrote this from what is on the server. Nothing is recreated, and nothing is saved until you apply
              the plan.
            </Text>
            {drafts.map(({ name, yaml, warnings }) => (
              <Stack key={name} gap={6}>
                <code>manifest/{name}</code>
                <CodeBlock label={`manifest/${name}`}>{yaml}</CodeBlock>
                <WarningList warnings={warnings} />
              </Stack>
            ))}
            <ProblemAlert error={plan.error} />
            <Button
              loading={plan.isPending}
              onClick={() =>
                plan.mutate({
                  draft: { manifests: Object.fromEntries(drafts.map(({ name, yaml }) => [name, yaml])) },
                  base: Object.fromEntries(drafts.map(({ name }) => [`manifest/${name}`, null])),
                  scope: { manifests: drafts.map(({ name }) => name) },
                })
              }
            >
              Plan the adoption
            </Button>
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
