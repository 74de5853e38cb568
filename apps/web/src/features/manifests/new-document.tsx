import { Plus } from "lucide-react";
import { useState } from "react";
import { DialogButton } from "../../components/dialog.tsx";
import { ChoiceCards } from "../../editing/choice-cards.tsx";
import { TEMPLATES, type TemplateName } from "../../editing/manifest/templates.ts";
import { NameDialog } from "../../editing/name-dialog.tsx";

interface NewDocumentProps {
  noun: "manifest" | "blueprint";
  taken: readonly string[];
  onStart(name: string, yaml: string): void;
}

export function NewDocument({ noun, taken, onStart }: NewDocumentProps) {
  const [template, setTemplate] = useState<TemplateName>("blank");
  const { blank, ...others } = TEMPLATES;
  const dialog = (close: () => void) => (
    <NameDialog
      title={`New ${noun}`}
      help="After the team or service that it is for, such as orders."
      taken={taken}
      onName={(name) => onStart(name, TEMPLATES[template].yaml)}
      onClose={close}
    >
      <ChoiceCards<TemplateName>
        label="Start from"
        cards={{ blank, ...others }}
        value={template}
        onChange={setTemplate}
      />
    </NameDialog>
  );
  return (
    <DialogButton leftSection={<Plus size={15} />} dialog={dialog}>
      New {noun}
    </DialogButton>
  );
}
