import type { Place } from "../../contract/index.ts";
import { placeKey } from "../../resolve/index.ts";
import type { Account } from "../item.ts";
import { type Observation, Outage, type Server } from "./observation.ts";

/** A server that has not answered yet is judged by the newest rules; the run checks again when it arrives. */
const UNKNOWN_SERVER = { version: "99.0.0", clustered: true };

/** Tells which places lead to one and the same account. */
export class Accounts {
  readonly #byPlace = new Map<string, Account>();
  readonly #beside = new Map<string, Account>();
  readonly #byIdentity = new Map<string, Account>();

  constructor(
    private readonly observation: Observation,
    private readonly severalPlaces: boolean,
  ) {}

  at(place: Place): Account | Outage | undefined {
    const key = placeKey(place);
    const known = this.#byPlace.get(key);
    if (known && !known.assumed) return known;
    const listing = this.observation.read({ ask: "streams", place });
    if (!listing || listing instanceof Outage) return listing;

    // A creation time to the nanosecond identifies a stream, and with it the account.
    const [first] = listing.found;
    const identity = first
      ? `${first[0]} ${first[1].created}`
      : this.severalPlaces
        ? this.observation.read({ ask: "identity", place })
        : null;
    if (identity === undefined) return undefined;
    const shared = typeof identity === "string" ? identity : key;
    const account = this.#byIdentity.get(shared) ?? { place, server: listing.server, streams: listing.found };
    this.#byIdentity.set(shared, account);
    this.#byPlace.set(key, account);
    return account;
  }

  /** Where the things are that a place has outside JetStream. */
  beside(place: Place, server: Server | Outage | undefined): Account | Outage | undefined {
    if (!server || server instanceof Outage) return server;
    const account = this.#beside.get(place.profile) ?? { place, server, streams: new Map() };
    this.#beside.set(place.profile, account);
    return account;
  }

  assumedAt(place: Place): Account {
    const key = placeKey(place);
    const account = this.#byPlace.get(key) ?? { place, server: UNKNOWN_SERVER, streams: new Map(), assumed: true };
    this.#byPlace.set(key, account);
    return account;
  }
}
