import { Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { GitBranch } from "lucide-react";
import { shortId } from "../lib/ids.ts";
import { draftVersionsQuery } from "../lib/queries.ts";
import { ButtonLink, documentRoute } from "./links.tsx";
import { Callout } from "./states.tsx";

/** Says so where a tenant follows a rollout's draft in place of a saved blueprint or the saved settings. */
export function FollowedDrafts({ slug }: { slug: string }) {
  const followed = useQuery(draftVersionsQuery).data?.filter(({ tenants }) => tenants.includes(slug)) ?? [];
  if (followed.length === 0) return null;
  const look = { size: "xs", variant: "default" };
  return (
    <Stack gap="xs" mb="md">
      {followed.map(({ document, revision, rolloutId }) => (
        <Callout
          key={document}
          icon={GitBranch}
          title={`This tenant follows draft ${shortId(revision)} of ${document}`}
          actions={
            <>
              {rolloutId && (
                <ButtonLink {...look} to="/rollouts/$id" params={{ id: rolloutId }}>
                  View the rollout
                </ButtonLink>
              )}
              <ButtonLink {...look} {...documentRoute(slug, document)}>
                {document === "settings" ? "Open the settings" : "View the draft"}
              </ButtonLink>
            </>
          }
        >
          A rollout took it there. The draft is saved once every tenant has applied it.
        </Callout>
      ))}
    </Stack>
  );
}
