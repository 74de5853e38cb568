// Keys and certificates are made afresh for each run, so none is kept in the repository.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  createAccount,
  createOperator,
  createUser,
  encodeAccount,
  encodeOperator,
  encodeUser,
  fmtCreds,
} from "@nats-io/jwt";

const text = (bytes: Uint8Array) => Buffer.from(bytes).toString();

export function newNkey() {
  const pair = createUser();
  return { seed: text(pair.getSeed()), publicKey: pair.getPublicKey() };
}

/** A server's configuration in operator mode, and the .creds file of a user in an account with JetStream. */
export async function newOperator(
  jetstream: object = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 },
) {
  const [operator, system, account, user] = [createOperator(), createAccount(), createAccount(), createUser()];
  const unlimited = { conn: -1, subs: -1, data: -1, payload: -1 };
  const config = {
    jetstream: {},
    operator: await encodeOperator("test", operator),
    system_account: system.getPublicKey(),
    resolver: "MEMORY",
    resolver_preload: {
      [system.getPublicKey()]: await encodeAccount("SYS", system, {}, { signer: operator }),
      [account.getPublicKey()]: await encodeAccount(
        "APP",
        account,
        { limits: { ...unlimited, ...jetstream } },
        { signer: operator },
      ),
    },
  };
  const credsWith = async (options = {}) =>
    text(fmtCreds(await encodeUser("headgate", user, account, {}, options), user));
  return { config, creds: await credsWith(), credsWith };
}

/** A private certificate authority. It needs `openssl` on PATH. */
export function newAuthority(name: string) {
  const folder = mkdtempSync(join(tmpdir(), "headgate-ca-"));
  let issued = 0;
  function make(subject: string, options: string[]) {
    const [certFile, keyFile] = [join(folder, `${issued}.crt`), join(folder, `${issued++}.key`)];
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
    const files = ["-subj", `/CN=${subject}`, "-out", certFile, "-keyout", keyFile];
    execFileSync("openssl", [...request, ...files, ...options], { stdio: "pipe" });
    return { certFile, keyFile, cert: readFileSync(certFile, "utf8"), key: readFileSync(keyFile, "utf8") };
  }
  const root = make(name, []);
  return {
    ca: root.cert,
    caFile: root.certFile,
    issue: (names = "DNS:localhost,IP:127.0.0.1") =>
      make("leaf", [
        ...["-CA", root.certFile, "-CAkey", root.keyFile],
        ...["-addext", `subjectAltName=${names}`, "-addext", "basicConstraints=CA:FALSE"],
      ]),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
