import { compareText, type Policies, type Policy, type PolicySource, parseJson } from "@headgate/shared";
import { etagOf } from "../../http/index.ts";
import type { Db } from "../../platform/index.ts";
import type { PolicyRow } from "./service.ts";

export const policySource = ({ body, yaml }: PolicyRow): PolicySource => ({ body: parseJson<Policy>(body), yaml });

/** Differs whenever a policy does, and is empty if there is none. `etags` are by document. */
export function policiesVersion(etags: Iterable<[document: string, etag: string]>): string {
  const own = [...etags].filter(([document]) => document.startsWith("policy/"));
  return own.length > 0 ? etagOf(Object.fromEntries(own)) : "";
}

/** Reads the saved policies once, however many tenants they judge. */
export class SavedPolicies {
  /** Cache. Key: `version`, which every caller has just asked the database for. */
  #last: { version: string; policies: Policies } = { version: "", policies: new Map() };

  constructor(private readonly db: Db) {}

  /** `etags` is what `savedEtags` gave. The version is that of what was read, which may be newer. */
  async at(etags: ReadonlyMap<string, string>): Promise<{ version: string; policies: Policies }> {
    if (this.#last.version === policiesVersion(etags)) return this.#last;
    const rows = (await this.db.policy.findMany()).sort((a, b) => compareText(a.name, b.name));
    this.#last = {
      version: policiesVersion(rows.map(({ name, etag }) => [`policy/${name}`, etag])),
      policies: new Map(rows.map((row) => [row.name, policySource(row)])),
    };
    return this.#last;
  }
}
