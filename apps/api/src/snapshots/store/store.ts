/** Where snapshots' encrypted bytes are kept. */
export interface Store {
  /** For messages. */
  readonly name: string;
  /** Once it has returned, the object survives a power cut. `size` is a guess, and the chunks are the store's. */
  write(object: string, chunks: AsyncIterable<Uint8Array>, size: number): Promise<void>;
  /** A chunk is good only until the next is asked for. */
  read(object: string): AsyncIterable<Uint8Array>;
  /** Undefined if it is not there. */
  sizeOf(object: string): Promise<number | undefined>;
  /** Also what an unfinished `write` left. An object that is not there is no error. */
  remove(object: string, unfinished: boolean): Promise<void>;
}

/** One that HEADGATE_SNAPSHOT_URL names, and that outlasts the database. */
export interface NamedStore extends Store {
  /** The objects whose names start so. */
  list(prefix: string): Promise<string[]>;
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
