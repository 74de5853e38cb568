import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { bytesOfHead, bytesOfMessage, END_OF_ARCHIVE, type Head, LastSequence } from "../src/nats/message-archive.ts";
import { framed, withOpenEnd } from "../src/nats/open-archive.ts";
import { decode, STREAM_START } from "../src/nats/s2.ts";

const head = { state: { first_seq: 1, last_seq: 8 }, consumers: [{ name: "a", config: {}, state: {} }] } as Head;
const changed = { ...head, consumers: [] };
// The last one lies beyond the head's last sequence.
const messages = Buffer.concat(
  [1, 2, 7, 300].map((seq) =>
    bytesOfMessage({ subject: "s", seq, time: "2026-01-01T00:00:00.5Z", data: randomBytes(90).toString("base64") }),
  ),
);

const piecesOf = (bytes: Buffer, size: number) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));

async function opened(content: Buffer, frameBytes: number, chunkBytes: number) {
  const chunks = piecesOf(Buffer.concat([STREAM_START, ...piecesOf(content, frameBytes).map(framed)]), chunkBytes);
  const [last, sent, parts] = [new LastSequence(), [] as Buffer[], [] as Buffer[]];
  for await (const part of decode(chunks)) last.add(part);
  // A sign of life may come wherever it waits for a chunk.
  const snapshot = async function* () {
    for (const chunk of chunks) {
      sent.push(STREAM_START);
      yield chunk;
    }
  };
  for await (const piece of withOpenEnd(snapshot(), () => changed)) sent.push(Buffer.from(piece));
  for await (const part of decode(sent)) parts.push(part);
  return { content: Buffer.concat(parts), seq: last.seq };
}

test("an archive loses its end and keeps its messages, wherever its frames and chunks end", async () => {
  const content = Buffer.concat([bytesOfHead(head), messages, END_OF_ARCHIVE]);
  const expected = { content: Buffer.concat([bytesOfHead(changed), messages]), seq: 300n };
  for (const frameBytes of [7, 64, 200, content.length - 2, content.length])
    for (const chunkBytes of [3, 50, 10_000]) expect(await opened(content, frameBytes, chunkBytes)).toEqual(expected);
});

test("an archive with no end is refused", async () => {
  const content = Buffer.concat([bytesOfHead(head), messages, Buffer.from([1])]);
  await expect(opened(content, 64, 50)).rejects.toThrow(/not laid out/);
});
