/** Where snapshots' encrypted bytes are kept. */
export interface Store {
  /** For messages. */
  readonly name: string;
  /** Once it has returned, the object survives a power cut. `size` is a guess. */
  write(object: string, chunks: AsyncIterable<Uint8Array>, size: number): Promise<void>;
  /** A chunk is good only until the next is asked for. */
  read(object: string): AsyncIterable<Uint8Array>;
  /** Also what an unfinished `write` left. An object that is not there is no error. */
  remove(object: string, unfinished: boolean): Promise<void>;
}

/** The store refused, or what it holds is not what was put there. */
export class SnapshotFailure extends Error {
  constructor(
    readonly code: "snapshot-store" | "snapshot-damaged",
    message: string,
  ) {
    super(message);
  }
}
