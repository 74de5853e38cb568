import { BACKUP_KEYS, isObject, type Json, RESOURCE_KEYS } from "@headgate/shared";
import { bind, optional } from "./bind.ts";
import { Computable } from "./computable.tsx";
import { summarise } from "./fields.tsx";
import { Fold } from "./fold.tsx";
import type { InputProps } from "./form-state.tsx";
import { Row } from "./row.tsx";
import { Choice, ParsedValue } from "./scalars.tsx";

const read = (text: string): { value: Json | undefined } => ({
  value: /^\d{1,9}$/.test(text) ? Number(text) : text || undefined,
});

/** `backup` or `defaultBackup`: a switch, or a schedule. */
export function BackupFold({ title = "Backups", ...backup }: InputProps & { title?: string }) {
  const isSchedule = backup.value === undefined || backup.value === null || isObject(backup.value);
  const whole = { ...backup, value: isSchedule ? undefined : backup.value };
  return (
    <Fold
      title={title}
      summary={isSchedule ? summarise(backup.value) : String(backup.value)}
      pointers={[whole.pointer]}
    >
      <Row label={whole.label} pointer={whole.pointer} help={RESOURCE_KEYS.backup.help}>
        <Computable {...whole}>
          <Choice
            {...whole}
            values={[true, false]}
            nameOf={(value) => (value === "true" ? "On" : "Off")}
            unset={isObject(backup.value) ? "On, as set below" : "Inherited, or off"}
          />
        </Computable>
      </Row>
      {isSchedule &&
        Object.entries(BACKUP_KEYS).map(([key, { help, default: otherwise }]) => (
          <Row key={key} {...bind(optional(backup), key)} help={help}>
            <ParsedValue {...bind(optional(backup), key)} read={read} placeholder={`Inherited, or ${otherwise}`} />
          </Row>
        ))}
    </Fold>
  );
}
