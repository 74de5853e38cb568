import pMap from "p-map";
import { type Actor, audit } from "../../access/index.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { repeat } from "../../platform/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { type CredentialRow, toAnswer } from "./credentials.ts";

const RETRY_MS = 2000;
const ACCOUNTS_AT_ONCE = 16;

/** It is stored first, so that it holds whatever the servers do. Throws `NatsFailure` if they could not be told yet. */
export async function revokeCredential(services: Services, actor: Actor, state: TenantState, row: CredentialRow) {
  await services.platform.db.$transaction(async (tx) => {
    const data = { revokedAt: new Date(), unsent: true };
    if ((await tx.credential.updateMany({ where: { id: row.id, revokedAt: null }, data })).count === 0) return;
    const event = { actor, action: "credential.revoke", tenant: state.slug, target: `credential/${row.id}` };
    await audit(tx, { ...event, detail: `${row.name}, for user/${row.user}`, before: toAnswer(row, null) });
  });
  await sendRevocations(services, state, row);
}

/** Changes nothing else in the account, but for a `limits.conn` that an old server could not take. That is then drift. */
async function sendRevocations(services: Services, state: TenantState, { profile, account }: CredentialRow) {
  const line = services.serversOf(state).accountAt({ profile }, account);
  const sent = await line.holding(async (live, hold) => {
    const claims = structuredClone(live.claims);
    const needed = claims && (await line.connectionsNeeded(claims));
    if (needed) claims.nats.limits = { ...claims.nats.limits, conn: 2 * needed };
    const everywhere = !claims || (await line.push(live, claims, hold)).everywhere;
    return everywhere ? Object.keys(hold.revocations) : [];
  });
  const where = { account, unsent: true, publicKey: { in: sent } };
  await services.platform.db.credential.updateMany({ where, data: { unsent: false } });
}

/** A server that was away would honour a revoked credential until its resolver's next sync, or for good if it is alone. */
export function keepSendingRevocations(services: Services): void {
  const { db } = services.platform;
  const resend = async (row: CredentialRow) => {
    const state = await services.states.load(row.tenantId);
    try {
      if (state) await sendRevocations(services, state, row);
    } catch (error) {
      if (!(error instanceof NatsFailure)) throw error;
    }
  };
  const onlyIf = "EXISTS (SELECT FROM credentials WHERE unsent)";
  const schedule = { pauseMs: RETRY_MS, onlyIf, failure: "Could not send revocations", mayHang: true };
  repeat(services.platform, schedule, async () => {
    const unsent = await db.credential.findMany({ where: { unsent: true }, distinct: "account" });
    await pMap(unsent, resend, { concurrency: ACCOUNTS_AT_ONCE });
  });
}
