// What the rules are given: one look at a tenant.
import type { Alerts, BackupStatus, Place } from "../contract/index.ts";
import type { AccountInfo, ClientConnection, ConsumerInfo } from "../kinds/planning.ts";
import type { StreamInfo } from "../plan/index.ts";
import { placeKey } from "../resolve/index.ts";

/** What a finding can be about. */
export interface Watched {
  address: string;
  /** Where it was read. While nothing can be read there, its findings stay as they were. */
  path: string;
  /** Every layer that holds for it. */
  alerts: Alerts;
}

/** The path of a place, of a stream in it, or of a consumer of that. Each starts with that of what holds it. */
export const pathOf = (place: Place, ...names: string[]) => `${[placeKey(place), ...names].join("\n")}\n`;

/** The path of a consumer, from that of its stream. */
export const pathWithin = (path: string, name: string) => `${path}${name}\n`;

export interface WatchedStream extends Watched {
  place: Place;
  info: StreamInfo;
  consumers: WatchedConsumer[];
}

export interface WatchedConsumer extends Watched {
  info: ConsumerInfo;
}

export interface WatchedAccount extends Watched {
  info: AccountInfo;
  streams: StreamInfo[];
  /** Under an operator, where they are limited. */
  connections?: { open: number; most: number };
}

/** A question that got no answer. */
export interface Unread extends Watched {
  /** `silent`: the server names it, and cannot reach it. `busy`: it is an unfinished copy. */
  why: "server" | "part" | "silent" | "busy";
  detail: string;
}

export interface ExpiringCredential {
  profile: string;
  user: string;
  name: string;
  publicKey: string;
  expiresAt: Date;
  /** A later one has its user and its name. */
  isReplaced: boolean;
}

/** What Headgate knows without a server. For a rule that needs more, add it here and in the API's `stored-facts.ts`. */
export interface StoredFacts {
  /** Unrevoked ones that expire soon, or have just done so. */
  credentials: ExpiringCredential[];
  /** The parts of connection profiles that expire at all. */
  logins: { profile: string; part: string; expiresAt: Date }[];
  /** The streams whose last backup failed or cannot be taken, or that have had none for twice their period. */
  backups: { address: string; status: BackupStatus; isLate: boolean; detail: string }[];
  /** One of its runs has not ended. That is looked up only where there is an unfinished copy. */
  hasRun: boolean;
}

export interface Facts extends StoredFacts {
  /** When the look began, in milliseconds. */
  at: number;
  /** Buckets too, managed or not. */
  streams: WatchedStream[];
  accounts: WatchedAccount[];
  unread: Unread[];
  /** How many places listed their streams. */
  answered: number;
  /** By profile, for those with expiring credentials. */
  clients: Map<string, ClientConnection[]>;
  /** The alerts that hold at any other address. */
  alertsAt(address: string): Alerts;
}

export const isUnread = ({ unread }: Facts, path: string) => unread.some((each) => path.startsWith(each.path));
