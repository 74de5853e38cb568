import { formatCount, IMPORT_FORMATS, type ImportFormat, type ImportRequest } from "@headgate/shared";
import { Button, Group, NativeSelect, Pill, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { Blocks, Radar, SearchX, ShipWheel, SquareTerminal } from "lucide-react";
import { useState } from "react";
import { Form } from "../../components/form.tsx";
import { Section } from "../../components/page.tsx";
import { Callout, EmptyState, ProblemAlert } from "../../components/states.tsx";
import { ChoiceCards } from "../../editing/choice-cards.tsx";
import { FileDrop, type TextFile } from "../../editing/file-drop.tsx";
import { VERBATIM } from "../../editing/form/scalars.tsx";
import { ImportWarnings, Proposal } from "../../editing/manifest/proposal.tsx";
import { useKnown } from "../../editing/use-known.ts";
import { api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";

const route = getRouteApi("/_app/tenants/$slug/import");

const SOURCES = {
  live: { label: "Live account", icon: Radar, help: "What is on the server and not managed yet.", from: "" },
  nack: {
    label: "NACK",
    icon: ShipWheel,
    help: "Stream, Consumer and bucket resources.",
    from: "kubectl get streams,consumers,keyvalues,objectstores -o yaml",
  },
  terraform: {
    label: "Terraform or OpenTofu",
    icon: Blocks,
    help: "The state of the jetstream provider.",
    from: "terraform show -json",
  },
  "nats-cli": {
    label: "nats command",
    icon: SquareTerminal,
    help: "Stream and consumer configs, as JSON.",
    from: "nats stream info ORDERS --json",
  },
};

export function ImportPage() {
  const { slug } = route.useParams();
  const asked = route.useSearch().format;
  const format = IMPORT_FORMATS.find((name) => name === asked) ?? "live";
  const navigate = route.useNavigate();
  const canPlan = useCan("planner", slug);
  const read = useMutation({
    mutationFn: (body: ImportRequest) =>
      unwrap(api.POST("/tenants/{slug}/import", { params: { path: { slug } }, body })),
  });
  const count = read.data?.manifest.resources?.length ?? 0;

  function choose(next: ImportFormat) {
    read.reset();
    void navigate({ search: { format: next }, replace: true, resetScroll: false });
  }
  return (
    <Stack maw={820} gap={0}>
      <Section
        title="Import"
        description="Turn what you already have into a manifest. Its resources are adopted as they are, and none is recreated."
      >
        {canPlan ? (
          <>
            <ChoiceCards label="Source" cards={SOURCES} value={format} onChange={choose} />
            <SourceForm
              key={format}
              slug={slug}
              format={format}
              busy={read.isPending}
              done={count > 0}
              onEdit={read.reset}
              onRead={read.mutate}
            />
            <ProblemAlert error={read.error} />
          </>
        ) : (
          <Callout>Importing takes a planner.</Callout>
        )}
      </Section>
      {read.data && (
        <Section title={`Found ${formatCount(count, "resource")}`}>
          <ImportWarnings warnings={read.data.warnings} />
          {count > 0 ? (
            <Proposal slug={slug} yaml={read.data.yaml} suggested="imported" />
          ) : (
            <EmptyState icon={SearchX} title="Nothing to import">
              {format === "live"
                ? "The account holds nothing that is not managed already."
                : "It describes no stream, consumer or bucket."}
            </EmptyState>
          )}
        </Section>
      )}
    </Stack>
  );
}

interface SourceFormProps {
  slug: string;
  format: ImportFormat;
  busy: boolean;
  done: boolean;
  onEdit(): void;
  onRead(request: ImportRequest): void;
}

function SourceForm({ slug, format, busy, done, onEdit, onRead }: SourceFormProps) {
  const [files, setFiles] = useState<TextFile[]>([]);
  const { connections } = useKnown(slug);

  function changeFiles(next: TextFile[]) {
    setFiles(next);
    onEdit();
  }
  function submit(form: HTMLFormElement) {
    const given = [...new FormData(form)].filter(([, value]) => value !== "");
    const { pasted, ...options } = Object.fromEntries(given) as Record<string, string>;
    const texts = [...files.map(({ text }) => text), ...(pasted?.trim() ? [pasted] : [])];
    onRead({ ...options, format, names: files.map(({ name }) => name), content: texts.length > 1 ? texts : texts[0] });
  }
  return (
    <Form gap="sm" onSubmit={submit} onChange={onEdit}>
      {format !== "live" && (
        <FileDrop
          what="files"
          multiple
          onFiles={(added) =>
            changeFiles([...files.filter((file) => added.every(({ text }) => text !== file.text)), ...added])
          }
        >
          <Textarea
            {...VERBATIM}
            name="pasted"
            label="Contents"
            description={
              <>
                Such as the output of <code>{SOURCES[format].from}</code>
              </>
            }
            placeholder="Paste here, or drop files"
            required={files.length === 0}
            withAsterisk={false}
            rows={files.length > 0 ? 2 : 8}
            resize="vertical"
          />
          <Pill.Group>
            {files.map((file) => (
              <Pill
                key={file.name + file.text.length}
                withRemoveButton
                removeButtonProps={{ "aria-label": `Remove ${file.name}`, "aria-hidden": false, tabIndex: 0 }}
                onRemove={() => changeFiles(files.filter((other) => other !== file))}
              >
                {file.name}
              </Pill>
            ))}
          </Pill.Group>
        </FileDrop>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="sm">
        <NativeSelect
          name="connection"
          label="Connection"
          description="Where the resources live."
          data={[{ value: "", label: "The tenant's default" }, ...connections]}
        />
        {(format === "terraform" || format === "nack") && (
          <TextInput
            {...VERBATIM}
            name="from"
            label={format === "nack" ? "Account" : "Provider alias or module"}
            description="Only if the contents cover several accounts."
          />
        )}
        {format === "nack" && (
          <NativeSelect
            name="controller"
            label="Controller"
            description="Their defaults differ."
            data={[{ value: "", label: "As the contents show" }, "legacy", "control-loop"]}
          />
        )}
        {format === "nats-cli" && (
          <TextInput
            {...VERBATIM}
            name="stream"
            label="Stream"
            description="Only for consumer configs that do not name theirs."
          />
        )}
      </SimpleGrid>
      <Group>
        <Button type="submit" variant={done ? "default" : "filled"} loading={busy}>
          Find resources
        </Button>
      </Group>
    </Form>
  );
}
