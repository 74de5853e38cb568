import type { Place } from "../contract/index.ts";

/** Where an object is within an account. */
export interface LocalName {
  /** The stream's name on the server: its own, a bucket's backing stream, or the one that it belongs to. */
  stream: string;
  /** A consumer's name on the server. */
  consumer?: string;
  /** The name of anything else that is kept in a stream. */
  member?: string;
}

/** One object on a server. */
export interface ObjectName extends LocalName {
  place: Place;
}

export const ownNameOf = ({ stream, consumer, member }: LocalName) => consumer ?? member ?? stream;

/** Equal for the names of one object in one account. */
export const localKey = ({ stream, consumer = "", member = "" }: LocalName) => `${stream} ${consumer} ${member}`;

/** Just the name, of anything that has one. */
export const objectNameOf = ({ place, stream, consumer, member }: ObjectName): ObjectName => ({
  place,
  stream,
  consumer,
  member,
});

export function placeKey({ profile, servers }: Place): string {
  return servers ? `${profile} ${servers.join(",")}` : profile;
}

export function describePlace({ profile, servers }: Place): string {
  return servers?.length ? `"${profile}" (${servers.join(", ")})` : `"${profile}"`;
}

export const isNamesake = (a: LocalName, b: LocalName) =>
  a.stream === b.stream && a.consumer === b.consumer && a.member === b.member;
