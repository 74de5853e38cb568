import { HEALTH_CODES, HEALTH_TITLES, isObject, type Json, RESOURCE_KEYS, THRESHOLDS } from "@headgate/shared";
import { bind, optional } from "./bind.ts";
import { Computable } from "./computable.tsx";
import { summarise } from "./fields.tsx";
import { Fold } from "./fold.tsx";
import type { InputProps } from "./form-state.tsx";
import { Row } from "./row.tsx";
import { Choice, ParsedValue } from "./scalars.tsx";

const WITH_THRESHOLD = new Set<string>(Object.values(THRESHOLDS).map(({ code }) => code));
const onOrOff = (value: string) => (value === "true" ? "On" : "Off");

function readThreshold(text: string): { value: Json | undefined } {
  if (text === "false") return { value: false };
  return { value: text === String(Number(text)) && text !== "NaN" ? Number(text) : text || undefined };
}

/** `alerts` or `defaultAlerts`: all at once, or one by one. */
export function AlertsFold({ title = "Alerts", ...alerts }: InputProps & { title?: string }) {
  const isOneByOne = alerts.value === undefined || alerts.value === null || isObject(alerts.value);
  const all = { ...alerts, value: isOneByOne ? undefined : alerts.value };
  const at = (key: string) => bind(optional(alerts), key);
  return (
    <Fold title={title} summary={isOneByOne ? summarise(alerts.value) : String(alerts.value)} pointers={[all.pointer]}>
      <Row label={all.label} pointer={all.pointer} help={RESOURCE_KEYS.alerts.help}>
        <Computable {...all}>
          <Choice
            {...all}
            values={[true, false]}
            nameOf={(value) => `All ${onOrOff(value).toLowerCase()}`}
            unset="One by one"
          />
        </Computable>
      </Row>
      {isOneByOne &&
        Object.entries(THRESHOLDS).map(([key, threshold]) => (
          <Row key={key} {...at(key)} help={`${threshold.help} false turns it off.`}>
            <ParsedValue {...at(key)} read={readThreshold} placeholder={`Inherited, or ${threshold.default}`} />
          </Row>
        ))}
      {isOneByOne &&
        HEALTH_CODES.filter((code) => !WITH_THRESHOLD.has(code) || at(code).value !== undefined).map((code) => (
          <Row key={code} {...at(code)} help={`${HEALTH_TITLES[code]}.`}>
            <Computable {...at(code)}>
              <Choice {...at(code)} values={[true, false]} nameOf={onOrOff} unset="Inherited, or on" />
            </Computable>
          </Row>
        ))}
    </Fold>
  );
}
