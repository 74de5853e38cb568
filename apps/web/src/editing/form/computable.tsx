import { equal, isTemplate, type Json, parseJson, stringifyJson } from "@headgate/shared";
import { ActionIcon, Tooltip } from "@mantine/core";
import { Braces } from "lucide-react";
import { type ReactNode, useState } from "react";
import styles from "./form.module.css";
import type { InputProps } from "./form-state.tsx";
import { TextValue } from "./scalars.tsx";

/** Lets an expression stand in for an input that takes no free text, such as a choice or a list. */
export function Computable({ children, ...props }: InputProps & { children: ReactNode }) {
  const { label, value, onChange } = props;
  // Set while an expression is typed, since halfway it may not look like one. It holds the value to go back to.
  const [plain, setPlain] = useState<{ value: Json | undefined }>();
  const computed = plain !== undefined || isTemplate(value);

  // The expression that was last switched off, and the plain value that took its place.
  const [off, setOff] = useState<{ expression: Json | undefined; value: Json | undefined }>();

  function toggle() {
    setPlain(computed ? undefined : { value });
    if (computed) {
      const literal = literalOf(value) ?? plain?.value;
      setOff({ expression: value, value: literal });
      onChange(literal);
    } else if (off?.expression !== undefined && equal(off.value, value)) onChange(off.expression);
    else if (value !== undefined) onChange(`\${${stringifyJson(value)}}`);
  }
  function type(text: Json | undefined) {
    setPlain(plain ?? { value: undefined });
    onChange(text);
  }
  return (
    <div className={styles.line}>
      <div className={styles.grow}>
        {computed ? <TextValue {...props} onChange={type} placeholder="${vars.name}" /> : children}
      </div>
      <Tooltip label={computed ? "Use a plain value" : "Use an expression"}>
        <ActionIcon
          variant={computed ? "light" : "subtle"}
          color={computed ? "violet" : undefined}
          className={styles.beside}
          aria-label={`Expression for ${label}`}
          aria-pressed={computed}
          onClick={toggle}
        >
          <Braces size={14} />
        </ActionIcon>
      </Tooltip>
    </div>
  );
}

function literalOf(expression: Json | undefined): Json | undefined {
  try {
    return parseJson(String(expression).slice(2, -1));
  } catch {
    return undefined;
  }
}
