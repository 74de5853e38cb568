import { Stack, type StackProps } from "@mantine/core";
import type { FormEvent } from "react";

export const REQUIRED = { required: true, withAsterisk: false };
/** For names and values, which no browser should correct. */
export const UNCORRECTED = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

type FormProps = Omit<StackProps, "onSubmit"> & { noValidate?: boolean; onSubmit(form: HTMLFormElement): void };

/** A stack of inputs that the page sends itself. */
export function Form({ onSubmit, ...stack }: FormProps) {
  function submit(event: FormEvent) {
    event.preventDefault();
    onSubmit(event.currentTarget as HTMLFormElement);
  }
  return <Stack component="form" onSubmit={submit} {...stack} />;
}
