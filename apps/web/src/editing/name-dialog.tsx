import { documentNameSchema } from "@headgate/shared";
import { Button, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Dialog, DialogButtons } from "../components/dialog.tsx";
import { Form } from "../components/form.tsx";
import { VERBATIM } from "./form/scalars.tsx";

interface NameDialogProps {
  title: string;
  help: string;
  initial?: string;
  taken: readonly string[];
  onName(name: string): void;
  onClose(): void;
  children?: ReactNode;
}

export function nameError(name: string, taken: readonly string[]): string | undefined {
  if (taken.includes(name)) return "That name is taken. Choose another.";
  return documentNameSchema.safeParse(name).error?.issues[0]?.message;
}

/** Asks for the name of a new document. */
export function NameDialog({ title, help, initial = "", taken, onName, onClose, children }: NameDialogProps) {
  const [name, setName] = useState(initial);
  const [tried, setTried] = useState(false);
  const error = nameError(name.trim(), taken);
  function submit() {
    setTried(true);
    if (!error) onName(name.trim());
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={submit}>
        <TextInput
          {...VERBATIM}
          data-autofocus
          label="Name"
          description={help}
          error={tried && error}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        {children}
        <DialogButtons onClick={onClose}>
          <Button type="submit">Continue</Button>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
