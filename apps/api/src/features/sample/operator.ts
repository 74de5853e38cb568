// What `nsc` would have set up before Headgate came: an operator, its system account, and some customers' accounts.
import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ServerConfig } from "@headgate/nats-server";
import { mapValues } from "@headgate/shared";
import { Prefix } from "@nats-io/nkeys";
import { type Key, keyOf } from "../../nats/nkey.ts";
import { credsOf, signClaims } from "../../nats/operator/jwt.ts";
import { NSC_ACCOUNTS } from "./documents.ts";

interface Account {
  key: string;
  jwt: string;
  creds: string;
}

export interface SampleOperator {
  jwt: string;
  signingKey: string;
  system: Account;
  accounts: Record<keyof typeof NSC_ACCOUNTS, Account>;
}

const USER_LIMITS = { subs: -1, data: -1, payload: -1 };
const NO_LIMITS = { ...USER_LIMITS, conn: -1, leaf: -1, imports: -1, exports: -1, wildcards: true };
const JETSTREAM = { disk_storage: 256 * 2 ** 20, mem_storage: -1, streams: -1, consumer: -1 };

const fileIn = (dataDir: string) => join(dataDir, "sample-operator.json");

export const hasOperator = (dataDir: string) => existsSync(fileIn(dataDir));

/** Makes one at the first start. */
export async function loadOperator(dataDir: string): Promise<SampleOperator> {
  const file = fileIn(dataDir);
  if (!hasOperator(dataDir)) {
    await writeFile(`${file}.new`, JSON.stringify(newOperator()), { mode: 0o600 });
    await rename(`${file}.new`, file);
  }
  return JSON.parse(await readFile(file, "utf8"));
}

/** The customers' accounts are loaded only at first, so that one which is deleted stays so. */
export function configOf({ jwt, system, accounts }: SampleOperator, folder: string, isFirst: boolean): ServerConfig {
  const loaded = [system, ...(isFirst ? Object.values(accounts) : [])];
  return {
    operator: jwt,
    system_account: system.key,
    resolver: { type: "full", dir: join(folder, "jwt"), allow_delete: true },
    resolver_preload: Object.fromEntries(loaded.map(({ key, jwt }) => [key, jwt])),
    // The accounts' limits must fit into this, however full the disk is.
    jetstream: { max_file_store: 32 * 2 ** 30 },
  };
}

function newOperator(): SampleOperator {
  const [identity, signer] = [keyOf(Prefix.Operator), keyOf(Prefix.Operator)];
  const system = newAccount("SYS", NO_LIMITS, identity);
  return {
    jwt: sign("operator", "sample", identity, { signing_keys: [signer.publicKey] }, identity),
    signingKey: Buffer.from(signer.seed()).toString(),
    system,
    accounts: mapValues(NSC_ACCOUNTS, ({ name }) =>
      newAccount(name, { ...NO_LIMITS, ...JETSTREAM }, identity),
    ) as SampleOperator["accounts"],
  };
}

function newAccount(name: string, limits: object, operator: Key): Account {
  const [account, user] = [keyOf(Prefix.Account), keyOf(Prefix.User)];
  return {
    key: account.publicKey,
    jwt: sign("account", name, account, { limits }, operator),
    creds: credsOf(sign("user", "app", user, USER_LIMITS, account), user),
  };
}

function sign(type: string, name: string, subject: Key, nats: object, signer: Key): string {
  const claims = { sub: subject.publicKey, name, nats };
  return signClaims(claims, type, signer);
}
