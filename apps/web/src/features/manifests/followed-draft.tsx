import { Button, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { GitBranch } from "lucide-react";
import { ButtonLink } from "../../components/links.tsx";
import { Callout, Loaded } from "../../components/states.tsx";
import type { Version } from "../../editing/draft/store.ts";
import { useTarget } from "../../editing/form/form-state.tsx";
import { ManifestEditor } from "../../editing/manifest/manifest-editor.tsx";
import { followedText } from "../../editing/manifest/stores.ts";
import { useKnown } from "../../editing/use-known.ts";
import { shortId } from "../../lib/ids.ts";
import { useCan } from "../../lib/session.ts";
import { unsavedIn } from "../../lib/unsaved.ts";

const route = getRouteApi("/_app/blueprints/$name");

interface FollowedDraftProps {
  name: string;
  tenant: string;
  revision: string;
  saved: Version<string>;
}

/** A blueprint as one tenant has it, where that is a rollout's draft. */
export function FollowedDraft({ name, tenant, revision, saved }: FollowedDraftProps) {
  const text = useQuery({ queryKey: ["blueprints", name, revision], queryFn: () => followedText(name, tenant) });
  const search = route.useSearch();
  const [target, show] = useTarget(search);
  const navigate = route.useNavigate();
  const [known, canEdit] = [useKnown(tenant), useCan("admin")];

  function edit(value: string) {
    unsavedIn<string>(`blueprint/${name}`).offer({ base: saved, value });
    void navigate({ search: { ...search, tenant: undefined } });
  }
  return (
    <Loaded query={text}>
      {(value) => (
        <Stack gap="sm">
          <Callout
            icon={GitBranch}
            title={`Draft ${shortId(revision)}, which ${tenant} follows`}
            actions={
              <>
                <ButtonLink size="xs" variant="default" to="/blueprints/$name" params={{ name }}>
                  View the saved version
                </ButtonLink>
                {canEdit && (
                  <Button size="xs" variant="default" onClick={() => edit(value)}>
                    Edit from here
                  </Button>
                )}
              </>
            }
          >
            A rollout took the tenant to this text. It is not the saved blueprint yet.
          </Callout>
          <ManifestEditor
            text={value}
            onChange={() => {}}
            issues={[]}
            known={known}
            target={target}
            onShow={show}
            readOnly
          />
        </Stack>
      )}
    </Loaded>
  );
}
