// What a folder's plan does to the stored documents.
import type { DocumentChange, FleetPlan } from "@headgate/shared/contract";
import { append, formatCount, listSome, stringifyJson } from "@headgate/shared/values";
import type { Style } from "../output/style.ts";
import { wrap } from "../output/text.ts";

/** So that the tenants' groups still fit in a comment. */
const MOST_SHOWN = 40;
const MARKS = { create: ["+", "green"], update: ["~", "yellow"], delete: ["-", "red"] } as const;

/** Equal changes to many tenants' files are shown once. Those with hazards come first. */
export function documentLines({ documents = [], orphans = [] }: FleetPlan, style: Style): string[] {
  const groups = new Map<string, DocumentChange[]>();
  for (const each of documents)
    append(groups, stringifyJson({ ...each, path: null, tenant: Boolean(each.tenant) }), each);
  const sorted = [...groups.values()].sort(([a], [b]) => (b?.hazards.length ?? 0) - (a?.hazards.length ?? 0));
  const hidden = sorted.slice(MOST_SHOWN).flat().length;
  const left = `No file, and left as they are (--prune deletes all but the settings): ${listSome(
    orphans.map(({ path }) => path),
    10,
  )}.`;
  return [
    ...(documents.length > 0 ? [style.bold(`${formatCount(documents.length, "document")} to change`)] : []),
    ...sorted.slice(0, MOST_SHOWN).flatMap((group) => groupLines(group, style)),
    ...(hidden > 0 ? [`  and ${formatCount(hidden)} more`] : []),
    ...(orphans.length > 0 ? wrap(left, style.width).map((line) => style.yellow(line)) : []),
  ];
}

function groupLines(group: DocumentChange[], style: Style): string[] {
  const [{ path, document, action, fields, hazards, deferred }] = group as [DocumentChange];
  const [mark, colour] = MARKS[action];
  const tenants = listSome(
    group.map(({ tenant = "" }) => tenant),
    6,
  );
  const name = group.length > 1 ? `${path.replace(/^tenants\/[^/]+/, "tenants/*")}  ${style.dim(tenants)}` : path;
  const notes = [
    ...fields.map(({ path: key, before, after }) =>
      `${key}: ${stringifyJson(before)} → ${stringifyJson(after)}`.slice(0, 300),
    ),
    ...(action === "update" && fields.length === 0 ? [style.dim("only its text")] : []),
    ...(action === "delete" && document === "tenant" ? [style.red("offboards the tenant")] : []),
    ...(deferred ? [style.dim("not dialled for this plan")] : []),
    ...hazards.flatMap(({ code, detail }) =>
      wrap(`${code}: ${detail}`, style.width - 8).map((line, index) => style.red(`${index === 0 ? "!" : " "} ${line}`)),
    ),
  ];
  return [`  ${style[colour](mark)} ${name}`, ...notes.map((note) => `      ${note}`)];
}
