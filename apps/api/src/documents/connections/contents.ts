// Checks pasted files, and rewrites them in one form. No message quotes the text.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { BadValue } from "@headgate/shared";
import { credsParts, keyFromSeed } from "../../nats/nkey.ts";

const NOT_A_PATH = "Give the file's contents, not its path.";

const OWNERS: Record<string, string> = { U: "a user's", A: "an account's", O: "an operator's" };

/** The bare seed out of a seed file or a .creds file. `role` is its second letter. */
function seedOf(text: string, role: "U" | "O"): string {
  const { seed } = credsParts(text);
  if (!seed) {
    throw new BadValue(
      /\b[UAO][A-Z2-7]{55}\b/.test(text)
        ? `This is a public key. The seed starts with S${role}.`
        : `There is no seed here: 58 letters and digits that start with S${role}. ${NOT_A_PATH}`,
    );
  }
  if (seed[1] !== role)
    throw new BadValue(
      `This is not ${OWNERS[role]} seed, which starts with S${role}, but ${OWNERS[seed[1] ?? ""] ?? "another kind of"} seed.`,
    );
  try {
    keyFromSeed(seed);
  } catch {
    throw new BadValue("The seed's checksum is wrong. Copy it again.");
  }
  return seed;
}

export const cleanSeed = (text: string) => seedOf(text, "U");
export const cleanSigningKey = (text: string) => seedOf(text, "O");

/** The JWT and the seed of a .creds file, on a line each. */
export function cleanCreds(text: string): string {
  const { jwt } = credsParts(text);
  if (!jwt) throw new BadValue(`A .creds file holds a user's JWT and its seed, and this has no JWT. ${NOT_A_PATH}`);
  const seed = cleanSeed(text);
  if (subjectOf(jwt) !== keyFromSeed(seed).publicKey) {
    throw new BadValue("The JWT and the seed are not the same user's. Copy the whole .creds file again.");
  }
  return `${jwt}\n${seed}`;
}

function subjectOf(jwt: string): unknown {
  try {
    return JSON.parse(Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString()).sub;
  } catch {
    throw new BadValue("The JWT is damaged. Copy the whole .creds file again.");
  }
}

/** The blocks whose label ends in `ending`, rewrapped, so that indentation and line ends do not matter. */
function pemBlocks(text: string, ending: string): string[] {
  const blocks = [...text.matchAll(/-----BEGIN ([A-Z\d ]{1,40})-----([^-]*)(-----END )?/g)].filter(([, label]) =>
    label?.endsWith(ending),
  );
  if (blocks.length === 0) throw new BadValue(`There is no "-----BEGIN ${ending}-----" here. ${NOT_A_PATH}`);
  return blocks.map(([, label, body = "", end]) => {
    if (!end) throw new BadValue(`A ${ending.toLowerCase()} has no END line. Copy the whole file again.`);
    return `-----BEGIN ${label}-----\n${body.replace(/\s/g, "").replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
  });
}

/** Keeps only certificates, since they are returned in clear and a bundle may hold a key too. */
export function cleanCertificates(text: string): string {
  const blocks = pemBlocks(text, "CERTIFICATE");
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join("");
  } catch {
    throw new BadValue("A certificate here is damaged. Copy the whole file again.");
  }
}

export function cleanKey(text: string): string {
  if (/BEGIN ENCRYPTED|Proc-Type: 4,ENCRYPTED/.test(text)) {
    throw new BadValue("The key has a passphrase. Give it without one, as `openssl pkey -in FILE` prints it.");
  }
  const [block = ""] = pemBlocks(text, "PRIVATE KEY");
  try {
    return String(createPrivateKey(block).export({ type: "pkcs8", format: "pem" }));
  } catch {
    throw new BadValue("The key is damaged. Copy the whole file again.");
  }
}

export function keyFits(cert: string, key: string): boolean {
  return new X509Certificate(cert).checkPrivateKey(createPrivateKey(key));
}
