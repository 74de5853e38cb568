import type { Alerts, Place } from "../contract/index.ts";
import { addressOfStream, backingAddressOf } from "../kinds/index.ts";
import { hasJetStream, streamBehaviour } from "../kinds/planning.ts";
import { type Info, type ManagedRecord, normalOf } from "../plan/index.ts";
import { placeKey, type Resolved } from "../resolve/index.ts";
import { pathOf, pathWithin, type Watched } from "./facts.ts";

export interface Dialable {
  name: string;
  /** It has an account only once that is applied. */
  underOperator: boolean;
}

/** Where a tenant's things are, what they are called, and which alerts hold for them. */
export class Directory {
  /** Those with something managed come first. */
  readonly places: Place[];
  /** By profile. */
  readonly accounts = new Map<string, ManagedRecord>();
  /** By path; and by name and creation, for an object that is listed through another place. */
  readonly #addresses = new Map<string, string>();
  readonly #proven = new Set<string>();
  readonly #wanted = new Set<string>();

  constructor(
    private readonly resolved: Pick<Resolved, "desired" | "defaultAlerts">,
    records: ReadonlyMap<string, ManagedRecord>,
    profiles: readonly Dialable[],
  ) {
    const places = new Map<string, Place>();
    for (const { definition } of resolved.desired.values()) {
      const { place, stream, consumer, member, address } = definition;
      this.#wanted.add(placeKey(place));
      if (member === undefined) this.#addresses.set(pathOf(place, stream, ...(consumer ? [consumer] : [])), address);
    }
    for (const record of records.values()) {
      const { place, stream, consumer, member, address, kind } = record.definition;
      places.set(placeKey(place), place);
      this.#proven.add(placeKey(place));
      if (kind === "account") this.accounts.set(place.profile, record);
      if (member !== undefined) continue;
      this.#addresses.set(pathOf(place, stream, ...(consumer ? [consumer] : [])), address);
      this.#addresses.set(`${consumer ?? stream} ${record.created}`, address);
    }
    for (const { name } of profiles) places.set(name, { profile: name });
    const hosted = new Set(profiles.flatMap(({ name, underOperator }) => (underOperator ? name : [])));
    this.places = [...places.values()].filter(({ profile }) => !hosted.has(profile) || this.accounts.has(profile));
  }

  hasJetStream({ profile }: Place): boolean {
    const account = this.accounts.get(profile);
    return !account || hasJetStream(account.readBack);
  }

  /** Something is defined there and nothing has been applied yet, so its server may still be on its way. */
  isAwaited(place: Place): boolean {
    return this.#wanted.has(placeKey(place)) && !this.#proven.has(placeKey(place));
  }

  readonly alertsAt = (address: string, inherited = this.resolved.defaultAlerts): Alerts => {
    const own = this.resolved.desired.get(address)?.alerts;
    return own ? { ...inherited, ...own } : inherited;
  };

  connection(place: Place): Watched {
    const address = `connection/${place.profile}${place.servers ? `@${place.servers.join(",")}` : ""}`;
    return { address, path: pathOf(place), alerts: this.resolved.defaultAlerts };
  }

  /** No stream's name has a dot, so this path is no stream's. */
  account(place: Place): Watched {
    const address = this.accounts.get(place.profile)?.definition.address ?? this.connection(place).address;
    return { address, path: pathOf(place, ".account"), alerts: this.alertsAt(address) };
  }

  stream(place: Place, name: string, info?: Info): Watched {
    const path = pathOf(place, name);
    const address =
      this.#known(path, name, info) ??
      (info && /^(KV|OBJ)_/.test(name)
        ? addressOfStream(name, normalOf(streamBehaviour, info.config)).address
        : `stream/${name}`);
    return { address, path, alerts: this.alertsAt(address) };
  }

  /** It inherits its stream's alerts. */
  consumer(stream: Watched, name: string, info?: Info): Watched {
    const path = pathWithin(stream.path, name);
    const parent = () => (backingAddressOf(stream.address) ?? stream.address).slice("stream/".length);
    const address = this.#known(path, name, info) ?? `consumer/${parent()}.${name}`;
    return { address, path, alerts: this.alertsAt(address, stream.alerts) };
  }

  #known(path: string, name: string, info?: Info): string | undefined {
    return this.#addresses.get(path) ?? (info && this.#addresses.get(`${name} ${info.created}`));
  }
}
