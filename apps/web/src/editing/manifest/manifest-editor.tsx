import { type Issue, parseManifest, readManifestYaml } from "@headgate/shared";
import { readManifestText } from "@headgate/shared/yaml-edit";
import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { useLocalStorage, useOs } from "@mantine/hooks";
import { lazy, Suspense, useMemo, useState } from "react";
import { Callout, Loading } from "../../components/states.tsx";
import { issuesOf } from "../draft/previews.tsx";
import { Fields, type Target } from "../form/form-state.tsx";
import { FormText } from "../yaml/form-text.ts";
import type { Known } from "../yaml/suggest.ts";
import { ManifestForm } from "./manifest-form.tsx";

const YamlEditor = lazy(() => import("../yaml/yaml-editor.tsx"));

/** Past this, reading and printing the text for each key press would make the form lag. */
const MOST_FORM_LINES = 1500;

export function useManifestIssues(text: string): Issue[] {
  return useMemo(() => issuesOf(parseManifest(text)), [text]);
}

interface ManifestEditorProps {
  text: string;
  onChange(text: string): void;
  issues: readonly Issue[];
  /** Marked in the text. */
  warnings?: readonly Issue[];
  known: Known;
  target: Target;
  onShow(target: Target): void;
  readOnly: boolean;
}

/** A manifest or blueprint, as a form or as YAML. The text is the only state; the form edits it in place. */
export function ManifestEditor({
  text,
  onChange,
  issues,
  warnings,
  known,
  target,
  onShow,
  readOnly,
}: ManifestEditorProps) {
  const [preferred, prefer] = useLocalStorage({
    key: "headgate.editor",
    defaultValue: "Form",
    getInitialValueInEffect: false,
    sync: false,
  });
  const [view, choose] = useState(() => (text.split("\n").length > MOST_FORM_LINES ? "YAML" : preferred));
  // A line without a pointer is a place that only the text has.
  if (target.line && !target.pointer && view !== "YAML") choose("YAML");
  const value = useMemo(() => (view === "YAML" ? undefined : readManifestText(text)), [text, view]);
  // Worked out once for each target: typing must not move the cursor back to the target
  const line = useMemo(
    () => ({
      line: target.pointer ? (readManifestYaml(text).document?.lineOf(target.pointer) ?? target.line) : target.line,
    }),
    [target],
  );
  const [form] = useState(() => new FormText());
  const keys = useOs() === "macos" ? "⌥I" : "Ctrl+Space";

  function switchTo(next: string) {
    choose(next);
    prefer(next);
    onShow({});
  }
  return (
    <>
      <Group justify="space-between">
        <SegmentedControl size="xs" aria-label="Editor" data={["Form", "YAML"]} value={view} onChange={switchTo} />
        {!readOnly && (
          <Text size="xs" c="dimmed" visibleFrom="xs">
            {view === "YAML"
              ? `${keys} completes keys, values and variables`
              : "Any field can hold an expression, such as ${vars.tier}"}
          </Text>
        )}
      </Group>
      {view === "YAML" ? (
        <Suspense fallback={<Loading />}>
          <YamlEditor
            label="YAML text"
            value={text}
            onChange={onChange}
            issues={issues}
            warnings={warnings}
            known={known}
            target={line}
            readOnly={readOnly}
          />
        </Suspense>
      ) : value ? (
        <Fields issues={issues} target={target} readOnly={readOnly}>
          <ManifestForm
            value={value}
            onChange={(next) => onChange(form.write(text, next))}
            onShow={onShow}
            profiles={known.connections}
          />
        </Fields>
      ) : (
        <Callout
          tone="warning"
          title="The form cannot read this text"
          actions={
            <Button size="xs" variant="default" onClick={() => onShow({ line: issues[0]?.line ?? 1 })}>
              Fix it in YAML
            </Button>
          }
        >
          {issues[0]?.detail}
        </Callout>
      )}
    </>
  );
}
