import { loadReaders } from "./drafts.ts";
import { given, type ProfileFlags, SECRET_FLAGS, serversFrom, tlsFrom } from "./profile.ts";
import { readSecret } from "./secrets.ts";

export const OPERATOR_SECRET_FLAGS = {
  "system-creds": "the .creds of a user in the system account",
  "signing-key": "the seed of one of the operator's signing keys",
  key: SECRET_FLAGS.key,
};

export type OperatorFlags = ProfileFlags;

/** An operator from a file, with the flags over it. */
export async function operatorFrom(flags: OperatorFlags) {
  const origin = flags.file === undefined ? undefined : await (await loadReaders()).readDocument(flags.file);
  const base = origin?.value ?? {};
  const over = given({
    servers: serversFrom(flags),
    tls: await tlsFrom(flags, base),
    domain: flags.domain,
    systemCreds: await readSecret("system-creds", flags.systemCredsFile, flags.systemCredsEnv),
    signingKey: await readSecret("signing-key", flags.signingKeyFile, flags.signingKeyEnv),
  });
  return { operator: { ...base, ...over }, origin };
}
