import { type ConnectionCheck, type Int, mapValues } from "@headgate/shared";
import { NatsFailure } from "./failure.ts";
import type { NatsPool } from "./pool.ts";
import type { Profile } from "./profile.ts";
import { readUserInfo } from "./read.ts";
import type { Session } from "./session.ts";

const ACCOUNT_NAME_TIMEOUT_MS = 500;

type Figures = Partial<Record<"memory" | "storage" | "streams" | "consumers", Int>>;
interface Tier extends Figures {
  limits?: Partial<Record<`max_${keyof Figures}`, Int>> & { max_bytes_required?: boolean };
}

/** Logs in afresh, and says what the account offers or why that failed. */
export async function checkProfile(pool: NatsPool, profile: Profile): Promise<ConnectionCheck> {
  try {
    return await pool.useOnce(profile, inspect);
  } catch (error) {
    if (!(error instanceof NatsFailure)) throw error;
    return { ok: false, error: { code: error.code, detail: error.message } };
  }
}

async function inspect(session: Session): Promise<ConnectionCheck> {
  const started = performance.now();
  const info = await session.request<Tier & { domain?: string; tiers?: Record<string, Tier> }>("INFO");
  const roundTripMs = Math.round((performance.now() - started) * 10) / 10;
  // Every plan starts by listing, and a login may be allowed INFO alone. The filter keeps the answer small.
  await session.request("STREAM.LIST", { subject: "headgate.check" });
  const user = await readUserInfo(session, ACCOUNT_NAME_TIMEOUT_MS);
  const { address, version, cluster, tls } = session.server;
  return {
    ok: true,
    server: address,
    version,
    cluster: cluster ?? null,
    domain: info.domain ?? null,
    tls,
    roundTripMs,
    account: user?.account_name || user?.account || null,
    ...figuresOf(info),
    tiers: mapValues(info.tiers ?? {}, figuresOf),
  };
}

function figuresOf({ limits = {}, ...use }: Tier) {
  const figures = (read: (key: keyof Figures) => Int | undefined) => ({
    memory: Number(read("memory") ?? 0),
    storage: Number(read("storage") ?? 0),
    streams: Number(read("streams") ?? 0),
    consumers: Number(read("consumers") ?? 0),
  });
  return {
    limits: { ...figures((key) => limits[`max_${key}`]), maxBytesRequired: limits.max_bytes_required === true },
    use: figures((key) => use[key]),
  };
}
