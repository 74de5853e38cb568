import { type ConnectionCheck, equal, type Issue, type JsonObject, type OperatorCheck } from "@headgate/shared";
import type { UseMutationResult } from "@tanstack/react-query";
import { useState } from "react";
import { problemOf } from "../../lib/api.ts";
import { type Target, useTarget } from "../form/form-state.tsx";
import { onInputs, profileIssues, useCheck } from "./profile.ts";

type Check = UseMutationResult<ConnectionCheck | OperatorCheck, Error, JsonObject | undefined>;

export function useProfileForm(slug: string, name: string, form: JsonObject, saveError: unknown) {
  return useTestedForm(useCheck(slug, name), profileIssues(form), form, saveError);
}

/** The test and the errors of a connection's or an operator's form. `saveError` adds what the server found. */
export function useTestedForm(check: Check, issues: Issue[], form: JsonObject, saveError: unknown) {
  const [target, setTarget] = useTarget({});
  // An address is wrong for as long as it is half typed, so faults wait for the first try.
  const [tried, setTried] = useState(false);
  const tested = equal(check.variables, form);
  const refusal = saveError ?? (tested ? check.error : undefined);

  function show(place: Target) {
    setTried(true);
    setTarget(place);
  }
  return {
    target,
    show,
    issues,
    marked: [...(tried ? issues : []), ...onInputs((refusal ? problemOf(refusal).errors : undefined) ?? [])],
    test: () => (issues[0] ? show(issues[0]) : check.mutate(form)),
    testing: check.isPending,
    /** Only for the profile as it stands: a result says nothing about one that was changed since. */
    result: tested ? check.data : undefined,
    error: tested ? check.error : undefined,
  };
}
