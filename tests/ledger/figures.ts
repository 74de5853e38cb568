import { FIELDS, nameOfLeaf } from "./values.ts";

export const ACTIONS = ["create", "update", "replace", "migrate", "delete", "import", "move", "forget", "restore"];

type Counts = Record<string, number>;
const line = (counts: Counts) =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ") || "none";

/** What the chains have done, so that a clean run can be told from one that tried nothing. */
export class Figures {
  chains = 0;
  readonly changes: Counts = { drawn: 0 };
  readonly actions: Counts = {};
  readonly messages: Counts = { acknowledged: 0 };
  readonly faults: Counts = {};
  readonly restores: Counts = {};
  readonly findings: Counts = {};
  readonly drawn = new Set<string>();
  readonly applied = new Set<string>();

  count(group: "changes" | "actions" | "messages" | "faults" | "restores" | "findings", name: string, more = 1) {
    this[group][name] = (this[group][name] ?? 0) + more;
  }

  fieldsNot(done: "drawn" | "applied") {
    return FIELDS.map(nameOfLeaf)
      .filter((name) => !this[done].has(name))
      .sort();
  }

  toString() {
    const rest = this.fieldsNot("applied");
    const [title, named] =
      rest.length < this.applied.size ? ["not applied", rest] : ["applied", [...this.applied].sort()];
    return [
      `chains    ${this.chains}`,
      ...["changes", "actions", "messages", "restores", "faults", "findings"].map(
        (group) => `${group.padEnd(9)} ${line(this[group])}`,
      ),
      `fields    ${this.drawn.size} drawn and ${this.applied.size} applied, of ${FIELDS.length}`,
      `          ${title}: ${named.join(" ") || "none"}`,
    ].join("\n");
  }
}
