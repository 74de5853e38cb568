import { type Issue, isObject, type Json, type JsonObject } from "@headgate/shared";
import { createContext, type ReactNode, use, useEffect, useRef, useState } from "react";
import styles from "./form.module.css";

/** What every input of a form takes. `undefined` is a value that the document leaves out. */
export interface InputProps {
  label: string;
  pointer: string;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
}

/** A place to show. A new object asks again for the same place. */
export interface Target {
  pointer?: string;
  line?: number;
}

/** The place that the address asks for, until something else is shown. */
export function useTarget({ line, pointer }: { line?: string; pointer?: string }) {
  const [target, setTarget] = useState<Target>({ pointer, line: Number.parseInt(line ?? "", 10) || undefined });
  return [target, ({ pointer, line }: Target) => setTarget({ pointer, line })] as const;
}

interface FormState {
  issues: readonly Issue[];
  target?: Target;
}

const FormContext = createContext<FormState>({ issues: [] });

export function isWithin(pointer: string | undefined, parent: string): boolean {
  return pointer === parent || (pointer?.startsWith(`${parent}/`) ?? false);
}

/** Gives the inputs inside it their errors, and moves the focus to `target`. */
export function Fields({ readOnly, children, ...state }: FormState & { readOnly?: boolean; children: ReactNode }) {
  const root = useRef<HTMLFieldSetElement>(null);
  const { target } = state;
  useEffect(() => {
    const places = [...(root.current?.querySelectorAll<HTMLElement>("[data-pointer]") ?? [])];
    const nearest = places.findLast(({ dataset }) => isWithin(target?.pointer, dataset.pointer ?? ""));
    nearest?.scrollIntoView({ block: "center" });
    nearest?.querySelector<HTMLElement>("input, select, textarea")?.focus({ preventScroll: true });
  }, [target]);
  return (
    <FormContext value={state}>
      <fieldset ref={root} disabled={readOnly} className={styles.fields}>
        {children}
      </fieldset>
    </FormContext>
  );
}

export function useFormState(): FormState {
  return use(FormContext);
}

export function useError(pointer: string): string | undefined {
  return useFormState().issues.find((issue) => issue.pointer === pointer)?.detail;
}

/** For an input whose text cannot go into the document yet: it keeps its form from being sent. */
export function invalidWith(message: string | undefined) {
  return (input: HTMLInputElement | HTMLTextAreaElement | null) => input?.setCustomValidity(message ?? "");
}

export function asMap(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function withKey(map: Json | undefined, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...asMap(map), [key]: value };
  return Object.fromEntries(Object.entries(asMap(map)).filter(([name]) => name !== key));
}

export function unlessEmpty(map: JsonObject): JsonObject | undefined {
  return Object.keys(map).length > 0 ? map : undefined;
}
