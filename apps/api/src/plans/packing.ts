// How a plan's lists are stored. Plans repeat themselves so much that compressing one costs less than handing it to
// the database whole. A short one is gzipped JSON. A long one is Brotli of JSON lines, each a slice of one list, so that
// it can be written and read in pieces.
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, brotliDecompressSync, constants, gunzipSync, gzipSync } from "node:zlib";
import { type Pausing, parseJson, stringifyJson } from "@headgate/shared";
import { inPieces, toEnd } from "../platform/pauses.ts";

type Lists = Record<string, unknown[]>;

const LONGEST_SHORT = 2 ** 20;
const SLICE = 25;
/** The wide window finds a long value that many resources repeat. It also sets the first byte apart from gzip's. */
const WIDE = { params: { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 23 } };

const opened = new WeakMap<Uint8Array, Lists>();

export const isShort = (packed: Uint8Array) => packed[0] === 0x1f && packed[1] === 0x8b;
export const packShort = (text: string) => new Uint8Array(gzipSync(text, { level: 1 }));
export const unpackShort = <T>(packed: Uint8Array) => parseJson<T>(gunzipSync(packed).toString());

/** Lists that are short together are left to `short`, each as JSON. */
export async function pack<T extends Lists>(
  lists: T,
  short: (texts: Record<keyof T, string>) => Uint8Array<ArrayBuffer>,
) {
  const { slices, length } = await inPieces(sliced(lists));
  if (length <= LONGEST_SHORT) {
    const texts = Object.entries(slices).map(([name, own]) => [name, `[${own}]`]);
    return short(Object.fromEntries(texts));
  }
  const lines = Buffer.concat(await inPieces(asLines(slices)));
  const packed = new Uint8Array(await promisify(brotliCompress)(lines, WIDE));
  opened.set(packed, lists);
  return packed;
}

function* sliced(lists: Lists): Pausing<{ slices: Record<string, string[]>; length: number }> {
  const slices: Record<string, string[]> = {};
  let length = 0;
  for (const [name, items] of Object.entries(lists)) {
    slices[name] = [];
    for (let at = 0; at < items.length; at += SLICE) {
      const text = stringifyJson(items.slice(at, at + SLICE)).slice(1, -1);
      slices[name].push(text);
      length += text.length;
      yield;
    }
  }
  return { slices, length };
}

function* asLines(slices: Record<string, string[]>): Pausing<Buffer[]> {
  const lines: Buffer[] = [];
  for (const [name, own] of Object.entries(slices)) {
    for (const text of own.length > 0 ? own : [""]) {
      lines.push(Buffer.from(`["${name}",[${text}]]\n`));
      yield;
    }
  }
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

export function unpackLong<T extends Lists>(packed: Uint8Array): T {
  if (!opened.has(packed)) opened.set(packed, toEnd(fromLines(brotliDecompressSync(packed))));
  return opened.get(packed) as T;
}

/** Opens what is long without holding anyone up, so that `unpackLong` finds it done. */
export async function unpackAhead(packed: Uint8Array | undefined): Promise<void> {
  if (!packed || isShort(packed) || opened.has(packed)) return;
  opened.set(packed, await inPieces(fromLines(await promisify(brotliDecompress)(packed, { chunkSize: 2 ** 20 }))));
}
