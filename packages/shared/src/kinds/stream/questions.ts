import { type Answer, type Info, listed, type Observation, Outage, type StreamInfo } from "../../plan/index.ts";
import type { ObjectName } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";

/** What a stream's newest messages say of its sources. */
export interface Sourced {
  /** The last sequence that it took from each source, by name. */
  reached: Record<string, Int>;
  /** The sources whose last message also names the identity that its origin had. */
  identified?: string[];
  /** It has taken nothing from the others since this time. Left out, it never has. */
  since?: string;
}

export interface TierLimits {
  max_memory: Int;
  max_storage: Int;
  max_streams: number;
  max_consumers: number;
  max_ack_pending: number;
  memory_max_stream_bytes: Int;
  storage_max_stream_bytes: Int;
  max_bytes_required: boolean;
}

export interface AccountInfo {
  limits: TierLimits;
  tiers?: Record<string, { limits: TierLimits }>;
}

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    /** null is the server's own "not found". */
    stream: { given: { stream: string }; answer: StreamInfo | null };
    /** A stream of another JetStream domain; null if that does not say. */
    external: { given: { api: string; stream: string }; answer: StreamInfo | null };
    account: { given: object; answer: AccountInfo };
    /** Messages on each subject. `complete` is false if there were too many subjects to read. */
    subjects: { given: { stream: string }; answer: { counts: [string, number][]; complete: boolean } };
    /** Messages older than `age` now. */
    older: { given: { stream: string; age: Int }; answer: { messages: number; exact: boolean } };
    /** The oldest messages that must go for the rest to fit in `bytes`, if each took `extra` bytes more. */
    overflow: { given: { stream: string; bytes: Int; extra: number }; answer: { messages: number; exact: boolean } };
    /** At most how many messages carry the header. With `ifOldest`, none unless one of the oldest does, or an origin may hand a TTL on. */
    carrying: { given: { stream: string; header: string; ifOldest?: boolean }; answer: { messages: number } };
    /**
     * At most how many messages of a work queue or an interest stream are in no consumer's backlog, and on which subjects.
     * Most have used up `max_deliver`. The server drops them whenever it checks the stream against its consumers.
     */
    stranded: { given: { stream: string }; answer: { messages: number; subjects: string[] } };
    sourced: { given: { stream: string }; answer: Sourced };
    /** When a message was stored; null if it is gone. */
    time: { given: { stream: string; seq: Int }; answer: string | null };
    /** Why the login cannot take a snapshot of the stream, or restore one under its name. */
    snapshot: { given: { stream: string }; answer: { refusal?: string } };
    restore: { given: { stream: string }; answer: { refusal?: string } };
    /** Why the login cannot do its part of an online migration: at the original, or at the copy. */
    lead: { given: { stream: string }; answer: { refusal?: string } };
    follow: { given: { stream: string }; answer: { refusal?: string } };
  }
}

export const isStreamInfo = (info: Info): info is StreamInfo => "state" in info;

export function lookUpStream({ place, stream }: ObjectName, observation: Observation): Answer<"stream"> | undefined {
  const listing = observation.read({ ask: "streams", place });
  if (!listing || listing instanceof Outage) return listing;
  return listed(listing, stream) ?? (listing.isWhole ? null : observation.read({ ask: "stream", place, stream }));
}
