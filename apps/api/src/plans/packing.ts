// How a plan's lists are stored. Plans repeat themselves so much that compressing one costs less than handing it to
// the database whole. Empty lists are no bytes at all, and short ones are gzipped JSON. Long ones are Brotli of JSON
// lines, each a slice of one list, so that they can be written and read in pieces.
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants, gunzipSync, gzipSync } from "node:zlib";
import { type Pausing, parseJson, stringifyJson } from "@headgate/shared";
import { inPieces } from "../platform/index.ts";

type Lists = Record<string, unknown[]>;
type Slices = [name: string, items: string[]][];

const LONGEST_SHORT = 2 ** 20;
const SLICE = 25;
const NOTHING = new Uint8Array();
/** Setting up the usual buffers would take longer than compressing a short list. */
const QUICK = { level: 1, memLevel: 5, chunkSize: 2048 };
/** The wide window finds a long value that many resources repeat. It also sets the first byte apart from gzip's. */
const WIDE = { params: { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 23 } };

export async function pack(lists: Lists): Promise<Uint8Array<ArrayBuffer>> {
  if (Object.values(lists).every(({ length }) => length === 0)) return NOTHING;
  const { slices, length } = await inPieces(sliced(lists));
  if (length <= LONGEST_SHORT)
    return new Uint8Array(gzipSync(`{${slices.map(([name, items]) => `"${name}":[${items}]`)}}`, QUICK));
  return new Uint8Array(await promisify(brotliCompress)(Buffer.concat(await inPieces(asLines(slices))), WIDE));
}

/** An empty list may be missing. */
export async function unpack<T>(packed: Uint8Array): Promise<Partial<T>> {
  if (packed.length === 0) return {};
  if (packed[0] === 0x1f && packed[1] === 0x8b) return parseJson<T>(gunzipSync(packed).toString());
  return (await inPieces(fromLines(await promisify(brotliDecompress)(packed, { chunkSize: 2 ** 20 })))) as T;
}

function* sliced(lists: Lists): Pausing<{ slices: Slices; length: number }> {
  const slices: Slices = [];
  let length = 0;
  for (const [name, items] of Object.entries(lists)) {
    const texts: string[] = [];
    slices.push([name, texts]);
    for (let at = 0; at < items.length; at += SLICE) {
      const text = stringifyJson(items.slice(at, at + SLICE)).slice(1, -1);
      length += text.length;
      yield void texts.push(text);
    }
  }
  return { slices, length };
}

function* asLines(slices: Slices): Pausing<Buffer[]> {
  const lines: Buffer[] = [];
  for (const [name, texts] of slices)
    for (const text of texts) yield void lines.push(Buffer.from(`["${name}",[${text}]]\n`));
  return lines;
}

function* fromLines(bytes: Buffer): Pausing<Lists> {
  const lists: Lists = {};
  for (let at = 0, end = bytes.indexOf(10); end >= 0; at = end + 1, end = bytes.indexOf(10, at)) {
    const [name, items] = parseJson<[string, unknown[]]>(bytes.toString("utf8", at, end));
    lists[name] ??= [];
    lists[name].push(...items);
    yield;
  }
  return lists;
}
