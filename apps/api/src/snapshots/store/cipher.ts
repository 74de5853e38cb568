// Format 1: frames of AES-256-GCM, each followed by its tag. A key serves one object, so a frame's number is its nonce.
import { createCipheriv, createDecipheriv } from "node:crypto";
import { SnapshotFailure } from "./store.ts";

const FRAME_BYTES = 512 * 1024;
const TAG_BYTES = 16;
export const STORED_FRAME_BYTES = FRAME_BYTES + TAG_BYTES;

/** What the database keeps to tell that an object is whole: the plain size, and the GMAC of the stored bytes. */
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

/** A keyed checksum that is many times quicker to compute than decrypting is. No frame has its nonce. */
function startChecksum(key: Buffer) {
  const gmac = createCipheriv("aes-256-gcm", key, Buffer.alloc(12, 0xff));
  return {
    add(bytes: Uint8Array): Uint8Array {
      gmac.setAAD(bytes);
      return bytes;
    },
    finish(): string {
      gmac.final();
      return gmac.getAuthTag().toString("hex");
    },
  };
}

const damaged = (how: string) => new SnapshotFailure("snapshot-damaged", `The snapshot is damaged: ${how}.`);
const wrongLength = (found: number, { size }: Seal) =>
  damaged(`it has ${found} bytes, where ${storedSize(size)} were stored`);

/** Fills `seal` in as it goes. */
export async function* encrypt(key: Buffer, chunks: AsyncIterable<Uint8Array>, seal: Seal): AsyncGenerator<Uint8Array> {
  const checksum = startChecksum(key);
  const start = () => createCipheriv("aes-256-gcm", key, nonceOf(seal.size / FRAME_BYTES));
  let cipher = start();
  const finish = () => {
    cipher.final();
    return checksum.add(cipher.getAuthTag());
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      const piece = chunk.subarray(at, at + FRAME_BYTES - (seal.size % FRAME_BYTES));
      at += piece.length;
      seal.size += piece.length;
      yield checksum.add(cipher.update(piece));
      if (seal.size % FRAME_BYTES > 0) continue;
      yield finish();
      cipher = start();
    }
  }
  if (seal.size % FRAME_BYTES > 0) yield finish();
  seal.checksum = checksum.finish();
}

/** Passes the stored bytes on, and throws `SnapshotFailure` at their end unless they are those that `encrypt` gave. */
export async function* verify(key: Buffer, stored: AsyncIterable<Uint8Array>, seal: Seal): AsyncGenerator<Uint8Array> {
  const checksum = startChecksum(key);
  let length = 0;
  for await (const chunk of stored) {
    length += chunk.length;
    yield checksum.add(chunk);
  }
  if (length !== storedSize(seal.size)) throw wrongLength(length, seal);
  if (checksum.finish() !== seal.checksum) throw damaged("its checksum differs");
}

/** Gives a frame only once it is known to be intact. Throws `SnapshotFailure`. */
export async function* decrypt(key: Buffer, stored: AsyncIterable<Uint8Array>, seal: Seal): AsyncGenerator<Uint8Array> {
  let gathered: Buffer | undefined;
  let [held, opened] = [0, 0];
  for await (const chunk of stored) {
    for (let at = 0; at < chunk.length; ) {
      if (opened === seal.size) throw damaged("it is longer than it was");
      const length = Math.min(FRAME_BYTES, seal.size - opened);
      const piece = chunk.subarray(at, at + length + TAG_BYTES - held);
      // A frame that arrives in one piece needs no copy.
      let frame = piece;
      if (piece.length < length + TAG_BYTES) {
        gathered ??= Buffer.allocUnsafe(STORED_FRAME_BYTES);
        gathered.set(piece, held);
        frame = gathered;
      }
      at += piece.length;
      held += piece.length;
      if (held < length + TAG_BYTES) break;
      const decipher = createDecipheriv("aes-256-gcm", key, nonceOf(opened / FRAME_BYTES));
      const plain = decipher.setAuthTag(frame.subarray(length, held)).update(frame.subarray(0, length));
      try {
        decipher.final();
      } catch {
        throw damaged(`the part at byte ${storedSize(opened)} has been changed`);
      }
      opened += length;
      held = 0;
      yield plain;
    }
  }
  if (opened < seal.size) throw wrongLength(storedSize(opened) + held, seal);
}
