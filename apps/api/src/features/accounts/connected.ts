import { type Credential, isAtSubsLimit } from "@headgate/shared";
import { viewOf } from "../../nats/drivers/account-answers.ts";
import { unlessNats } from "../../nats/failure.ts";
import type { AccountLine } from "../../nats/operator/line.ts";
import { revokedIn } from "../../nats/operator/validity.ts";
import { type CredentialRow, toAnswer } from "./credentials.ts";

/** An account's credentials with their connections, and with the revocations that someone else has pushed. */
export async function asTheServersSee(line: AccountLine): Promise<(row: CredentialRow) => Credential> {
  const [closing, live] = await Promise.all([closingIn(line), line.lookUp().catch(unlessNats)]);
  return (row) => {
    const revokedAt = row.revokedAt ?? (live?.claims ? revokedIn(live.claims, row.publicKey, row.createdAt) : null);
    return { ...toAnswer({ ...row, revokedAt }, null), ...closing?.(row.publicKey) };
  };
}

/** What revoking one credential would close. */
type Closing = (publicKey: string) => { connections: number; alsoCloses: number };

/** Undefined if the servers do not say. */
async function closingIn(line: AccountLine): Promise<Closing | undefined> {
  const [clients, view] = await Promise.all([line.clients().catch(unlessNats), viewOf(line).catch(unlessNats)]);
  if (!clients || !view) return undefined;
  const { live } = view;
  const atLimit = live ? clients.filter((client) => isAtSubsLimit(client, live.config, live)) : [];
  const counts = new Map<string, number>();
  for (const { user } of clients) counts.set(user, (counts.get(user) ?? 0) + 1);
  return (publicKey) => ({
    connections: counts.get(publicKey) ?? 0,
    alsoCloses: atLimit.filter(({ user }) => user !== publicKey).length,
  });
}
