import { Stack } from "@mantine/core";
import { ProblemAlert } from "../../components/states.tsx";
import { problemOf } from "../../lib/api.ts";
import { IssueList } from "../draft/previews.tsx";
import { CheckResult } from "./check-result.tsx";
import type { useProfileForm } from "./use-profile-form.ts";

/** On a phone it comes after a long form. */
function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

export function TestOutcome({ form: { result, error, show } }: { form: ReturnType<typeof useProfileForm> }) {
  if (!result && !error) return null;
  const issues = error && problemOf(error).errors;
  return (
    <Stack ref={reveal} gap="sm">
      {result && <CheckResult check={result} />}
      {issues ? <IssueList issues={issues} onShow={show} /> : <ProblemAlert error={error} />}
    </Stack>
  );
}
