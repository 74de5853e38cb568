import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { namesOf, operatorsQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

/** The operators that this reader may choose: only an admin for all tenants sees any. */
export function useOperatorNames(): string[] {
  return namesOf(useQuery({ ...operatorsQuery, enabled: useCan("admin") }).data);
}

type OperatorChoiceProps = Omit<NativeSelectProps, "value" | "onChange"> & {
  value: string;
  onChange(operator: string): void;
};

/** Its value is an operator's name, or empty for none. */
export function OperatorChoice({ value, onChange, ...select }: OperatorChoiceProps) {
  const names = new Set([...useOperatorNames(), value].filter(Boolean));
  return (
    <NativeSelect
      {...select}
      data={[{ value: "", label: "None: an account that exists, with its login" }, ...names]}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
