import { isObject, type Pausing, stringifyJson } from "@headgate/shared";
import type { FastifyInstance } from "fastify";
import { inPieces } from "../platform/index.ts";

const SLICE = 100;

const isLongList = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > SLICE;

/** Writes answers as JSON with exact integers. One with a long list, such as a plan's changes, is written in pieces. */
export function writeAnswers(app: FastifyInstance): void {
  app.setSerializerCompiler(() => stringifyJson);
  // Fastify sends a buffer as it is, though its types ask for text.
  app.setReplySerializer((payload) => (Buffer.isBuffer(payload) ? (payload as never) : stringifyJson(payload)));
  app.addHook("preSerialization", async (_request, _reply, payload) =>
    isObject(payload) && Object.values(payload).some(isLongList)
      ? Buffer.concat(await inPieces(written(payload)))
      : payload,
  );
}

function* written(answer: object): Pausing<Buffer[]> {
  const pieces: Buffer[] = [];
  const write = (text: string) => void pieces.push(Buffer.from(text));
  for (const [key, value] of Object.entries(answer)) {
    if (value === undefined) continue;
    write(`${pieces.length > 0 ? "," : "{"}${JSON.stringify(key)}:`);
    if (!isLongList(value)) {
      yield write(stringifyJson(value));
      continue;
    }
    for (let at = 0; at < value.length; at += SLICE)
      yield write((at > 0 ? "," : "[") + stringifyJson(value.slice(at, at + SLICE)).slice(1, -1));
    write("]");
  }
  write("}");
  return pieces;
}
