// Format 1: frames of AES-256-GCM, each followed by its tag. A key serves one object, so a frame's number is its nonce.
import { createCipheriv, createDecipheriv, createHash } from "node:crypto";
import { VaultFailure } from "./store.ts";

const FRAME_BYTES = 512 * 1024;
const TAG_BYTES = 16;
export const STORED_FRAME_BYTES = FRAME_BYTES + TAG_BYTES;

/** What the database keeps to tell that an object is whole: the plain size, and the SHA-256 of the frames' tags. */
export interface Seal {
  size: number;
  checksum: string;
}

export const storedSize = (size: number) => size + Math.ceil(size / FRAME_BYTES) * TAG_BYTES;

function nonceOf(frame: number): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUIntBE(frame, 6, 6);
  return nonce;
}

/** Fills `seal` in as it goes. */
export async function* encrypt(key: Buffer, chunks: AsyncIterable<Uint8Array>, seal: Seal): AsyncGenerator<Uint8Array> {
  const digest = createHash("sha256");
  const start = () => createCipheriv("aes-256-gcm", key, nonceOf(seal.size / FRAME_BYTES));
  let cipher = start();
  const finish = () => {
    cipher.final();
    const tag = cipher.getAuthTag();
    digest.update(tag);
    return tag;
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      const piece = chunk.subarray(at, at + FRAME_BYTES - (seal.size % FRAME_BYTES));
      at += piece.length;
      seal.size += piece.length;
      yield cipher.update(piece);
      if (seal.size % FRAME_BYTES > 0) continue;
      yield finish();
      cipher = start();
    }
  }
  if (seal.size % FRAME_BYTES > 0) yield finish();
  seal.checksum = digest.digest("hex");
}

/** Gives a frame only once it is known to be intact. Throws `VaultFailure`. */
export async function* decrypt(key: Buffer, stored: AsyncIterable<Uint8Array>, seal: Seal): AsyncGenerator<Uint8Array> {
  const damaged = (how: string) => new VaultFailure("snapshot-damaged", `The snapshot is damaged: ${how}.`);
  const digest = createHash("sha256");
  let [pieces, held, opened]: [Uint8Array[], number, number] = [[], 0, 0];
  for await (const chunk of stored) {
    pieces.push(chunk);
    held += chunk.length;
    while (opened < seal.size) {
      const length = Math.min(FRAME_BYTES, seal.size - opened);
      if (held < length + TAG_BYTES) break;
      const bytes = pieces.length === 1 && pieces[0] ? pieces[0] : Buffer.concat(pieces);
      const tag = bytes.subarray(length, length + TAG_BYTES);
      const decipher = createDecipheriv("aes-256-gcm", key, nonceOf(opened / FRAME_BYTES)).setAuthTag(tag);
      const plain = decipher.update(bytes.subarray(0, length));
      try {
        decipher.final();
      } catch {
        throw damaged(`the part at byte ${storedSize(opened)} has been changed`);
      }
      digest.update(tag);
      opened += length;
      held -= length + TAG_BYTES;
      pieces = held > 0 ? [bytes.subarray(length + TAG_BYTES)] : [];
      yield plain;
    }
    if (opened === seal.size && held > 0) throw damaged("it is longer than it was");
  }
  if (opened < seal.size) throw damaged(`it has ${storedSize(opened) + held} of its ${storedSize(seal.size)} bytes`);
  if (digest.digest("hex") !== seal.checksum) throw damaged("its checksum differs");
}
