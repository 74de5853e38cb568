import { childPointer, type JsonObject, own } from "@headgate/shared";
import { asMap, type InputProps, unlessEmpty, withKey } from "./form-state.tsx";

export type MapProps = Pick<InputProps, "pointer" | "value"> & { onChange(value: JsonObject): void };

/** The props for the input of one key of a map. A new key takes its place in `order`, if that is given. */
export function bind({ pointer, value, onChange }: MapProps, key: string, order: readonly string[] = []): InputProps {
  return {
    label: key,
    pointer: childPointer(pointer, key),
    value: own(asMap(value), key),
    onChange(item) {
      const entries = Object.entries(withKey(value, key, item));
      const next = entries.findIndex(([name]) => order.indexOf(name) > order.indexOf(key));
      if (item !== undefined && !Object.hasOwn(asMap(value), key) && next >= 0) {
        entries.splice(next, 0, ...entries.splice(-1));
      }
      onChange(Object.fromEntries(entries));
    },
  };
}

/** A map that is left out while it has no keys. */
export function optional(props: InputProps): MapProps {
  return { ...props, onChange: (map) => props.onChange(unlessEmpty(map)) };
}
