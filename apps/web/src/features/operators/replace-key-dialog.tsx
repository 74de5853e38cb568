import { type Json, type Operator, whereAmong } from "@headgate/shared";
import { Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { FormDialog } from "../../components/form-dialog.tsx";
import { CheckResult } from "../../editing/connection/check-result.tsx";
import { FileRow } from "../../editing/connection/secret-rows.tsx";
import { Fields } from "../../editing/form/form-state.tsx";
import { textOf } from "../../editing/form/scalars.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { useOpenFleetPlan } from "../../lib/open-plan.ts";
import { operatorAccountsQuery } from "./accounts-query.ts";
import { checkOperator, toForm } from "./store.ts";

/** Saves the key only if the servers trust it, and goes to the plan that signs the accounts with it. */
export function ReplaceKeyDialog({ operator, onClose }: { operator: Operator; onClose(): void }) {
  const { name } = operator;
  const client = useQueryClient();
  const plan = useOpenFleetPlan();
  const [seed, setSeed] = useState<Json>();
  const replace = useMutation({
    async mutationFn() {
      const body = { signingKey: textOf(seed) || " " };
      const check = await checkOperator(name, { ...toForm(operator), ...body });
      if (!check.ok) return check;
      await unwrap(api.PATCH("/operators/{name}", { params: { path: { name } }, body }));
      await client.invalidateQueries({ queryKey: ["operators"] });
      const accounts = await client.ensureQueryData(operatorAccountsQuery(name));
      const slugs = accounts.flatMap(({ tenant, pending }) => (!pending && tenant) || []);
      if (slugs.length > 0) await plan.mutateAsync({ where: whereAmong(slugs), ref: `new signing key of ${name}` });
      else onClose();
      return null;
    },
  });
  function change(value: Json | undefined) {
    setSeed(value);
    if (!replace.isPending) replace.reset();
  }
  return (
    <FormDialog
      title="Replace the signing key"
      submit="Replace and plan"
      mutation={replace}
      fields={["signingKey"]}
      onClose={onClose}
    >
      <Text c="dimmed">
        The operator's JWT must list the new key already. A fleet plan then signs each account with it. Take the old key
        off the list only once that is applied.
      </Text>
      <Fields issues={problemOf(replace.error).errors ?? []}>
        <FileRow
          wide
          label="New signing key"
          pointer="/signingKey"
          stored={false}
          what="an .nk file"
          help="Its seed, which starts with SO."
          value={seed}
          onChange={change}
        />
      </Fields>
      {replace.data && <CheckResult check={replace.data} />}
    </FormDialog>
  );
}
