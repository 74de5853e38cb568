// A restored consumer delivers at once, also from half a copy whose worker has died. When the run restores that stream
// again, each consumer starts where it had got to, so that no job is done twice.
import { type ConsumerInfo, floorOf, type Int, isParked, type StreamInfo, UNFINISHED } from "@headgate/shared";
import { type ArchivedConsumer, archived, END_OF_ARCHIVE } from "../../nats/message-archive.ts";
import { framed, withOpenEnd } from "../../nats/open-archive.ts";
import { listConsumers } from "../../nats/read.ts";
import type { Session } from "../../nats/session.ts";

type Bytes = AsyncIterable<Uint8Array>;

/** What workers have finished on a run's earlier copies of one snapshot. */
export class HeadStart {
  readonly #copies: { last: Int; consumers: Map<string, ConsumerInfo> }[] = [];

  constructor(
    private readonly runId: string,
    private readonly snapshotId: string,
  ) {}

  /** The copy's description. A server that has restarted has another id, and its copy may have holes that a floor has passed. */
  markOn({ server }: Session): string {
    return `${UNFINISHED} Run ${this.runId}, snapshot ${this.snapshotId}, server ${server.id}.`;
  }

  /** Call it before an unfinished copy is deleted. */
  async note(session: Session, { config, state }: StreamInfo): Promise<void> {
    if (config.description !== this.markOn(session) || !isParked(config) || state.consumer_count === 0) return;
    const { found } = await listConsumers(session, String(config.name));
    this.#copies.push({ last: state.last_seq, consumers: found });
  }

  /** For an archive of messages. */
  givenTo(archive: Bytes): Bytes {
    return this.#copies.length === 0 ? archive : this.#rewritten(archive);
  }

  async *#rewritten(archive: Bytes): Bytes {
    yield* withOpenEnd(archive, (head) => ({ ...head, consumers: head.consumers.map((each) => this.#movedOn(each)) }));
    yield framed(END_OF_ARCHIVE);
  }

  #movedOn(saved: ArchivedConsumer): ArchivedConsumer {
    return this.#copies.reduce((best, { last, consumers }) => {
      const info = consumers.get(saved.name);
      // On a copy that ends before what it had been given, a floor passes messages that nobody has finished.
      if (!info || best.state.delivered.stream_seq > last || floorOf(info) > last) return best;
      const { state } = archived(info);
      return state.ack_floor.consumer_seq > best.state.ack_floor.consumer_seq ? { ...saved, state } : best;
    }, saved);
  }
}
