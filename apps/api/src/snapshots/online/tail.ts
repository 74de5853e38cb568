import type { StreamInfo } from "@headgate/shared";
import { bytesOfGap, bytesOfMessage, END_OF_ARCHIVE } from "../../nats/message-archive.ts";
import { framed } from "../../nats/open-archive.ts";
import { getMessage } from "../../nats/read.ts";
import { getMessages } from "../../nats/read-many.ts";
import { type Side, unfit } from "./side.ts";

const MOST_AT_ONCE = 256;
const BYTES_AT_ONCE = 2 * 1024 * 1024;

/** Reads on in the original from where its snapshot ended. It takes no consumer, which would change what a queue keeps. */
export class Tail {
  /** Of all that it has read. */
  bytes = 0;
  /** Messages may be far larger than those before them, so it starts with a few. */
  #width = 16;

  constructor(
    private readonly original: Side,
    /** Every sequence up to this is dealt with. */
    public seq: bigint,
    /** The last sequence that the server has seen in the archive. */
    private written: bigint,
  ) {}

  /** How many sequences it has yet to read. */
  lag({ state }: StreamInfo): number {
    const last = BigInt(state.last_seq);
    if (last < this.seq) throw unfit(`The original has gone back from sequence ${this.seq} to ${last}.`);
    const from = state.first_seq > this.seq ? BigInt(state.first_seq) - 1n : this.seq;
    return Math.max(0, Number(last - from));
  }

  /** The frames of what `info` shows. It stops early at `deadline`. */
  async *read(info: StreamInfo, deadline = Number.POSITIVE_INFINITY): AsyncGenerator<Uint8Array> {
    const last = BigInt(info.state.last_seq);
    const { stream } = this.original;
    this.seq = last - BigInt(this.lag(info));
    while (this.seq < last) {
      const count = Math.min(this.#width, Number(last - this.seq));
      const wanted = Array.from({ length: count }, (_, index) => this.seq + BigInt(index + 1));
      const messages = await this.original.read((session) => getMessages(session, stream, wanted));
      const content = Buffer.concat(messages.map(bytesOfMessage));
      this.seq += BigInt(count);
      this.bytes += content.length;
      this.written = BigInt(messages.at(-1)?.seq ?? this.written);
      const fitting = Math.ceil((BYTES_AT_ONCE * (messages.length || 1)) / (content.length || 1));
      this.#width = Math.min(MOST_AT_ONCE, 2 * this.#width, fitting);
      if (messages.length === 0) await this.#skipGap(last);
      yield framed(content);
      if (performance.now() > deadline) return;
    }
  }

  /** Ends the archive, so that the copy's next message gets the sequence that the original's would have. */
  end(): Uint8Array {
    return framed(Buffer.concat([...(this.written < this.seq ? [bytesOfGap(this.seq)] : []), END_OF_ARCHIVE]));
  }

  async #skipGap(last: bigint): Promise<void> {
    if (this.seq === last) return;
    const query = { seq: this.seq + 1n, next_by_subj: ">" };
    const next = await this.original.read((session) => getMessage(session, this.original.stream, query));
    this.seq = next && next.seq <= last ? BigInt(next.seq) - 1n : last;
  }
}
