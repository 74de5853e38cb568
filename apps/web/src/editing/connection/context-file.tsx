import type { JsonObject } from "@headgate/shared";
import { useMutation } from "@tanstack/react-query";
import { Callout } from "../../components/states.tsx";
import { FileDrop, type TextFile } from "../file-drop.tsx";
import { Fold } from "../form/fold.tsx";
import { Row } from "../form/row.tsx";
import { ImportWarnings } from "../manifest/proposal.tsx";
import { toForm } from "./profile.ts";

/** A browser cannot follow a context's paths, so they are looked up by name among the files that came with it. */
async function readContext(files: TextFile[]) {
  const { importContext } = await import("@headgate/shared/importers");
  const context = files.find(({ name }) => name.endsWith(".json")) ?? files[0];
  const readFile = (path: string) => files.find(({ name }) => name === path.split(/[\\/]/).at(-1))?.text;
  return importContext(context?.text ?? "", { readFile });
}

export function ContextFile({ onProfile }: { onProfile(form: JsonObject): void }) {
  const { data: result, mutate } = useMutation({
    mutationFn: readContext,
    onSuccess: (read) => read.ok && onProfile(toForm(read.value.profile)),
  });
  return (
    <Fold card title="Fill in from a nats context" pointers={[]}>
      <Row
        prose
        wide
        label="Context file"
        help="From ~/.config/nats/context. Add the .creds file or certificates that it names, and they are filled in too."
      >
        <FileDrop what="a context and its files" multiple onFiles={mutate}>
          {result && (
            <Callout role="status" tone={result.ok ? "success" : "danger"}>
              {result.ok ? "The form now holds the context's settings." : result.issues[0]?.detail}
            </Callout>
          )}
          {result?.ok && <ImportWarnings warnings={result.value.warnings} />}
        </FileDrop>
      </Row>
    </Fold>
  );
}
