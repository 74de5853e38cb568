import { type ManagedRecord, type Place, quote } from "@headgate/shared";
import { NatsFailure, Withheld } from "../failure.ts";
import type { Profile } from "../profile.ts";
import { isOperatorProfile, type OperatorProfile } from "../profile.ts";
import { type Accounting, AccountLine, type Tenancy } from "./line.ts";

export interface Tenant extends Tenancy {
  profiles: ReadonlyMap<string, Profile>;
  records: ReadonlyMap<string, ManagedRecord>;
}

export const accountRecords = ({ records }: Tenant) =>
  [...records.values()].filter(({ definition }) => definition.kind === "account");

/** Which account each of a tenant's profiles leads to: the one that it manages, else the one that it would make. */
export class TenantAccounts {
  readonly #lines = new Map<string, AccountLine>();

  constructor(
    private readonly accounting: Accounting,
    private readonly tenant: Tenant,
    /** The caller is an admin for all tenants, who may read an account that is not yet this tenant's. */
    private readonly readsOthers: boolean,
  ) {}

  of(profile: OperatorProfile): AccountLine {
    const known = this.#lines.get(profile.name);
    if (known) return known;
    const record = accountRecords(this.tenant).find(({ definition }) => definition.place.profile === profile.name);
    return this.#bind(profile, String(record?.readBack.key ?? profile.operator.ownKey));
  }

  /** For a write. With `key`, that account is the profile's from now on. */
  at(place: Place, key?: string): AccountLine {
    const line = this.of(this.#profileAt(place));
    return key === undefined || key === line.key ? line : this.#bind(line.profile, key);
  }

  /** For a question, which may name an account that a definition is to adopt. */
  toRead(place: Place, key?: string): AccountLine {
    const line = this.at(place);
    if (key === undefined || key === line.key) return line;
    if (this.readsOthers) return new AccountLine(this.accounting, this.tenant, line.profile, key);
    throw new NatsFailure(
      "pending",
      "The account is not this tenant's yet, so only an admin for all tenants can read it.",
    );
  }

  #bind(profile: OperatorProfile, key: string): AccountLine {
    const line = new AccountLine(this.accounting, this.tenant, profile, key);
    this.#lines.set(profile.name, line);
    return line;
  }

  #profileAt({ profile: name }: Place): OperatorProfile {
    const profile = this.tenant.profiles.get(name);
    if (profile?.withheld) throw new Withheld(profile.withheld);
    if (profile && isOperatorProfile(profile)) return profile;
    const detail = `Accounts, users and sharing need a profile that names an operator. Save ${quote(name)} as {operator: NAME}.`;
    throw new NatsFailure("not-allowed", detail);
  }
}
