// A restored push consumer delivers at once, to whoever listens. So a copy leaves it out of the archive, not deletes it later.
import { pipeline } from "node:stream/promises";
import type { Archive } from "@headgate/shared";
import { extract, pack } from "tar-stream";
import { bytesOfHead, readHead } from "./message-archive.ts";
import { decode, encode } from "./s2.ts";

type Bytes = AsyncIterable<Uint8Array>;

export function withOnlyConsumers(snapshot: Bytes, archive: Archive, names: string[]): Bytes {
  return encode((archive === "files" ? filterTar : filterList)(decode(snapshot), new Set(names)));
}

function filterTar(content: Bytes, kept: Set<string>): Bytes {
  const [reading, writing] = [extract(), pack()];
  reading.on("entry", (header, file, next) => {
    const consumer = /^obs\/([^/]+)\//.exec(header.name)?.[1];
    if (consumer === undefined || kept.has(consumer)) file.pipe(writing.entry(header, next));
    else file.on("end", next).resume();
  });
  pipeline(content, reading).then(
    () => writing.finalize(),
    (error) => writing.destroy(error),
  );
  return writing as Bytes;
}

async function* filterList(content: Bytes, kept: Set<string>): AsyncGenerator<Uint8Array> {
  let start: Buffer | undefined = Buffer.alloc(0);
  for await (const bytes of content) {
    if (!start) {
      yield bytes;
      continue;
    }
    start = Buffer.concat([start, bytes]);
    const head = readHead(start);
    if (!head) continue;
    const consumers = head.consumers.filter(({ name }) => kept.has(name));
    yield Buffer.concat([bytesOfHead({ ...head, consumers }), start.subarray(head.end)]);
    start = undefined;
  }
}
