import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { decrypt, encrypt, STORED_FRAME_BYTES, storedSize, verify } from "../src/snapshots/store/cipher.ts";

const FRAME = STORED_FRAME_BYTES - 16;
const key = randomBytes(32);

async function* inPieces(bytes: Buffer, length: number) {
  for (let at = 0; at < bytes.length; at += length) yield bytes.subarray(at, at + length);
}

async function joined(chunks: AsyncIterable<Uint8Array>) {
  const all = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

test.each([1, FRAME - 1, FRAME, FRAME + 1, 2 * FRAME])("%i bytes come back, however they are cut", async (size) => {
  const plain = randomBytes(size);
  const seal = { size: 0, checksum: "" };
  const stored = await joined(encrypt(key, inPieces(plain, 100_003), seal));
  expect(stored.length).toBe(storedSize(size));
  for (const length of [65_537, STORED_FRAME_BYTES, stored.length]) {
    await joined(verify(key, inPieces(stored, length), seal));
    expect((await joined(decrypt(key, inPieces(stored, length), seal))).equals(plain)).toBe(true);
  }

  const changed = Buffer.from(stored);
  changed[size >> 1] ^= 1;
  for (const open of [verify, decrypt]) {
    for (const spoilt of [changed, stored.subarray(0, -1), Buffer.concat([stored, Buffer.of(0)])])
      await expect(joined(open(key, inPieces(spoilt, 65_537), seal))).rejects.toThrow(/damaged/);
    await expect(joined(open(randomBytes(32), inPieces(stored, 65_537), seal))).rejects.toThrow(/damaged/);
  }
});
