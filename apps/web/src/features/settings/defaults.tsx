import { AlertsFold } from "../../editing/form/alerts.tsx";
import { BackupFold } from "../../editing/form/backup.tsx";
import { bind, type MapProps } from "../../editing/form/bind.ts";
import { Computable } from "../../editing/form/computable.tsx";
import { FormGroup } from "../../editing/form/form-group.tsx";
import type { InputProps } from "../../editing/form/form-state.tsx";
import { LabelsInput, VariablesInput } from "../../editing/form/maps.tsx";
import { Row } from "../../editing/form/row.tsx";
import { Choice } from "../../editing/form/scalars.tsx";

// What the installation's settings and a tenant's have in common.

/** A map that the API gives back as empty, not as absent. */
function alwaysMap(props: InputProps): InputProps {
  return { ...props, onChange: (map) => props.onChange(map ?? {}) };
}

export function DefaultGroups({
  labelsHelp,
  variablesHelp,
  ...document
}: MapProps & { labelsHelp: string; variablesHelp: string }) {
  return (
    <>
      <FormGroup title="Default labels" help={labelsHelp} pointer="/defaultLabels">
        <LabelsInput {...alwaysMap(bind(document, "defaultLabels"))} />
      </FormGroup>
      <FormGroup title="Variables" help={variablesHelp} pointer="/variables">
        <VariablesInput {...alwaysMap(bind(document, "variables"))} />
      </FormGroup>
    </>
  );
}

const APPROVALS: Record<string, string> = { all: "Every plan", hazards: "Plans with hazards" };

export function SafetyRows({ inherits, ...document }: MapProps & { inherits?: boolean }) {
  const protect = { ...bind(document, "defaultProtect"), label: "Protect by default" };
  const approval = { ...bind(document, "requireApproval"), label: "Require approval" };
  return (
    <>
      <Row
        prose
        {...protect}
        help="Blocks every step that would delete a resource or discard its messages, unless its definition says otherwise."
      >
        <Computable {...protect}>
          <Choice
            {...protect}
            values={[true, false]}
            nameOf={(value) => (value === "true" ? "Yes" : "No")}
            unset={inherits ? "As the installation's settings" : "Default (no)"}
          />
        </Computable>
      </Row>
      <Row prose {...approval} help="A second person must approve these plans before they can be applied.">
        <Choice
          {...approval}
          values={Object.keys(APPROVALS)}
          nameOf={(value) => APPROVALS[value] ?? value}
          unset={inherits ? "As the installation's settings" : "No plan"}
        />
      </Row>
      <BackupFold {...bind(document, "defaultBackup")} title="Default backups" />
      <AlertsFold {...bind(document, "defaultAlerts")} title="Default alerts" />
    </>
  );
}
