import type { ImportWarning, PlanRequest } from "@headgate/shared";
import { Button, Group, Stack, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CodeBlock } from "../../components/code-block.tsx";
import { Notice, NoticeList } from "../../components/notices.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { freeName } from "../../lib/names.ts";
import { useOpenPlan } from "../../lib/open-plan.ts";
import { manifestsQuery, namesOf } from "../../lib/queries.ts";
import { shelve } from "../draft/use-draft.ts";
import { VERBATIM } from "../form/scalars.tsx";
import { nameError } from "../name-dialog.tsx";
import { manifestStore } from "./stores.ts";

/** A plan for one manifest's draft, or for its deletion. It leaves other manifests' waiting changes out. */
export function planOf(name: string, text: string | null): PlanRequest {
  return { draft: { manifests: { [name]: text } }, scope: { manifests: [name] } };
}

const WARNING_TITLES = { skipped: "Left out", dropped: "Not carried over", assumed: "Assumed", notice: "Note" };

export function ImportWarnings({ warnings }: { warnings: readonly ImportWarning[] }) {
  return (
    <NoticeList items={warnings}>
      {({ code, address, detail }) => (
        <Notice
          tone={code === "notice" ? "neutral" : "warning"}
          icon={code === "notice" ? <Info size={16} /> : <TriangleAlert size={16} />}
          title={WARNING_TITLES[code]}
          address={address}
        >
          {detail}
        </Notice>
      )}
    </NoticeList>
  );
}

interface ProposalProps {
  slug: string;
  yaml: string;
  /** The manifest's name, with a number added if it is taken. */
  suggested: string;
  /** Before the buttons. */
  back?: ReactNode;
}

/** A new manifest that nothing has saved yet: to read, and then to edit or to plan with. */
export function Proposal({ slug, yaml, suggested, back }: ProposalProps) {
  const manifests = useQuery(manifestsQuery(slug));
  const taken = namesOf(manifests.data);
  const [typed, setTyped] = useState<string>();
  const name = typed ?? freeName(suggested, taken);
  const error = nameError(name, taken);
  const plan = useOpenPlan(slug);
  const navigate = useNavigate();
  const disabled = error !== undefined || !manifests.data;

  function edit() {
    shelve(manifestStore(slug, name), yaml);
    void navigate({ to: "/tenants/$slug/manifests/$name", params: { slug, name } });
  }
  return (
    <Stack>
      <CodeBlock label="The manifest">{yaml}</CodeBlock>
      <TextInput
        {...VERBATIM}
        label="Manifest name"
        description="It is saved when the plan is applied."
        error={error}
        value={name}
        onChange={(event) => setTyped(event.currentTarget.value.trim())}
      />
      <ProblemAlert error={plan.error ?? manifests.error} />
      <Group gap={8}>
        {back}
        <Group gap={8} ml="auto">
          <Button variant="default" disabled={disabled} onClick={edit}>
            Edit first
          </Button>
          <Button
            disabled={disabled}
            loading={plan.isPending}
            onClick={() =>
              plan.mutate(
                { ...planOf(name, yaml), base: { [`manifest/${name}`]: null } },
                { onError: () => void manifests.refetch() },
              )
            }
          >
            Review plan
          </Button>
        </Group>
      </Group>
    </Stack>
  );
}
