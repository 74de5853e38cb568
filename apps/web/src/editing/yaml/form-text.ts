import { equal, isObject, type Json, type JsonObject, own } from "@headgate/shared";
import { readManifestText, renameIn, sharedEnds, writeManifestText } from "@headgate/shared/yaml-edit";

/**
 * A form's edits to one text. A field that is cleared leaves the text, and so does a list that gives way to an
 * expression. Both stay in a fuller text here, so that they come back in their place and with their comments.
 */
export class FormText {
  #last: { text: string; full: string } | undefined;

  /** `text` changed to mean `value`. */
  write(text: string, value: JsonObject): string {
    const known = this.#last?.text === text ? this.#last.full : text;
    const shown = readManifestText(text);
    const whole = withCleared(known === text ? shown : readManifestText(known), shown, value) as JsonObject;
    const full = writeManifestText(known, whole);
    // Read back, since an anchor's edit has also reached its aliases.
    const left = equal(whole, value) ? undefined : withoutCleared(readManifestText(full), whole, value);
    this.#last = { full, text: left ? writeManifestText(full, left as JsonObject) : full };
    return this.#last.text;
  }
}

/** `next` with what `kept` has beyond it. `shown` is what the form held before this edit. */
function withCleared(kept: Json | undefined, shown: Json | undefined, next: Json): Json {
  if (isObject(kept) && isObject(next)) {
    const before = isObject(shown) ? shown : {};
    const [oldKey, newKey] = renameIn(before, next) ?? [];
    const entries = Object.entries(kept).filter(([key]) => key !== newKey);
    let following = entries.length;
    for (const [key, item] of Object.entries(next).reverse()) {
      const was = key === newKey ? (oldKey ?? key) : key;
      const at = entries.findIndex(([name]) => name === was);
      if (at >= 0) following = at;
      entries.splice(following, at < 0 ? 0 : 1, [key, withCleared(own(kept, was), own(before, was), item)]);
    }
    return Object.fromEntries(entries);
  }
  if (Array.isArray(kept) && Array.isArray(next)) {
    const before = Array.isArray(shown) && shown.length === kept.length ? shown : kept;
    const { tail } = sharedEnds(before, next, equal);
    return next.map((item, index) => {
      const was =
        index >= next.length - tail ? index + before.length - next.length : index < before.length - tail ? index : -1;
      return withCleared(kept[was], before[was], item);
    });
  }
  return typeof kept === "object" && kept !== null && typeof next === "string" ? kept : next;
}

/** What was `written` for `whole`, cut down to what `next` has of it. */
function withoutCleared(written: Json | undefined, whole: Json | undefined, next: Json): Json {
  if (equal(whole, next)) return written === undefined ? next : written;
  if (isObject(written) && isObject(whole) && isObject(next))
    return Object.fromEntries(
      Object.entries(next).map(([key, item]) => [key, withoutCleared(own(written, key), own(whole, key), item)]),
    );
  if (Array.isArray(written) && Array.isArray(whole) && Array.isArray(next))
    return next.map((item, index) => withoutCleared(written[index], whole[index], item));
  return next;
}
