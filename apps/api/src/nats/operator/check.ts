import { formatCount, type OperatorCheck } from "@headgate/shared";
import { NatsFailure } from "../failure.ts";
import { keyFromSeed } from "../nkey.ts";
import type { NatsPool } from "../pool.ts";
import type { OperatorAccess } from "../profile.ts";
import type { Session } from "../session.ts";
import { deleteAccounts, listAccounts } from "./resolver.ts";
import { censusOf, checkSigner, monitor, noServerOf } from "./system.ts";

/** Logs in afresh, and proves the system user, the signing key and the resolver. It changes nothing. */
export async function checkOperator(pool: NatsPool, operator: OperatorAccess): Promise<OperatorCheck> {
  try {
    return await pool.useOnce(operator.system, (session) => inspect(session, operator));
  } catch (error) {
    if (!(error instanceof NatsFailure)) throw error;
    return { ok: false, error: { code: error.code, detail: error.message } };
  }
}

async function inspect(session: Session, { signingKey, system }: OperatorAccess): Promise<OperatorCheck> {
  const { domain } = system.settings;
  const signer = keyFromSeed(signingKey());
  const census = await censusOf(session);
  checkSigner(census, signer.publicKey);
  const accounts = await listAccounts(session);
  const [{ system_account: systemAccount = "", trusted_operators_claim: [operator] = [] } = {}] = census.servers;
  const warnings = [
    await deleteAccounts(session, [], signer),
    operator?.sub === signer.publicKey &&
      "This is the operator's identity key, which cannot be replaced if it is stolen. Give Headgate a signing key.",
    census.absent > 0 && `${formatCount(census.absent, "server")} of the cluster did not answer.`,
    census.servers.every(({ jetstream }) => !jetstream?.config) && "No server has JetStream enabled.",
    domain && !(await answersIn(session, domain)) && noServerOf(domain),
  ];
  const { address, version, cluster } = session.server;
  return {
    ok: true,
    server: address,
    version,
    cluster: cluster ?? null,
    servers: census.servers.length,
    operator: operator?.name ?? "",
    systemAccount,
    accounts: accounts.length,
    warnings: warnings.filter((warning) => typeof warning === "string"),
  };
}

async function answersIn(session: Session, domain: string): Promise<boolean> {
  const { replies } = await monitor(session, "$SYS.REQ.SERVER.PING.VARZ", {}, domain);
  return replies.some(({ server }) => server.domain === domain);
}
