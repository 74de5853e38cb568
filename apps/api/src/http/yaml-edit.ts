import { canonicalJson, equal, isObject, type Json, own, readManifestYaml } from "@headgate/shared";
import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";

const STYLE = { lineWidth: 0, aliasDuplicateObjects: false };

/**
 * The YAML for `after`, with the comments and layout of `text` wherever nothing changed. Where that would not read
 * back as `after`, as when an anchor's value changes but its aliases must not, it is written anew.
 */
export function editYaml(text: string, after: Json): string {
  try {
    const document: Document = parseDocument(text, { intAsBigInt: true, schema: "core" });
    document.contents = edit(document, document.contents, read(text), after) as Document["contents"];
    const edited = document.toString(STYLE);
    if (equal(read(edited), after)) return edited;
  } catch {
    // Several documents in one text, or an alias whose anchor has gone.
  }
  return toYaml(after);
}

export function toYaml(value: Json): string {
  const document = new Document(value, STYLE);
  visit(document, {
    Scalar(place, node) {
      // Unquoted, this key would merge its map into the one around it.
      if (place === "key" && node.value === "<<") node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString(STYLE);
}

function read(text: string): Json | undefined {
  const { document, issues } = readManifestYaml(text);
  return issues.length === 0 ? document?.value : undefined;
}

function edit(document: Document, node: unknown, before: Json | undefined, after: Json): unknown {
  if (equal(before, after)) return node;
  if (isMap(node) && isObject(before) && isObject(after)) {
    const keyOf = ({ key }: { key: unknown }) => (isScalar(key) ? (key.source ?? String(key.value)) : "");
    node.items = node.items.filter((pair) => keyOf(pair) === "<<" || Object.hasOwn(after, keyOf(pair)));
    const pairs = new Map(node.items.map((pair) => [keyOf(pair), pair]));
    for (const [key, value] of Object.entries(after)) {
      const pair = pairs.get(key);
      if (pair) pair.value = edit(document, pair.value, own(before, key), value);
      else if (!equal(own(before, key), value)) node.items.push(document.createPair(key, value, STYLE));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    const places = new Map(before.map((item, index) => [identity(item), index]));
    node.items = after.map((item) => {
      const index = places.get(identity(item)) ?? -1;
      places.delete(identity(item));
      return edit(document, node.items[index], before[index], item);
    });
    return node;
  }
  const fresh = document.createNode(after, STYLE);
  return isNode(node) ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore }) : fresh;
}

/** A resource keeps its comments when its list is reordered or its config changes. */
function identity(item: Json): string {
  return canonicalJson(isObject(item) && item.name ? { kind: item.kind, stream: item.stream, name: item.name } : item);
}
