import { Button, TextInput, type TextInputProps } from "@mantine/core";
import { createContext, type ReactNode, use, useEffect, useRef } from "react";
import { problemOf } from "../lib/api.ts";
import { Dialog, DialogButtons } from "./dialog.tsx";
import { Form, REQUIRED } from "./form.tsx";
import { ProblemAlert } from "./states.tsx";

/** What a 422 says about one member of the body. */
export function fieldError(error: unknown, member: string): string | undefined {
  return error ? problemOf(error).errors?.find(({ pointer }) => pointer.split("/")[1] === member)?.detail : undefined;
}

const SaveError = createContext<unknown>(null);

/** In a `FormDialog`: the input for one member of the body, with what the server says against it. */
export function DialogInput({ member, error, ...input }: TextInputProps & { member: string }) {
  const refusal = fieldError(use(SaveError), member);
  return <TextInput {...REQUIRED} data-autofocus autoComplete="off" error={error || refusal} {...input} />;
}

interface FormDialogProps {
  title: string;
  /** The button's label. */
  submit: string;
  mutation: { isPending: boolean; error: unknown; mutate(): void };
  /** The members whose errors the form shows beside their fields. */
  fields?: string[];
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, submit, mutation, fields = [], onClose, children }: FormDialogProps) {
  const shownInPlace = fields.some((field) => fieldError(mutation.error, field));
  // A second click or Enter can come before the page shows that the first is under way.
  const sent = useRef(false);
  useEffect(() => {
    sent.current = mutation.isPending;
  });
  function send() {
    if (!sent.current) mutation.mutate();
    sent.current = true;
  }
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <Form onSubmit={send}>
        <SaveError value={mutation.error}>{children}</SaveError>
        {!shownInPlace && <ProblemAlert error={mutation.error} />}
        <DialogButtons onClick={onClose}>
          <Button type="submit" loading={mutation.isPending}>
            {submit}
          </Button>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
