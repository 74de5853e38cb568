import type { NatsFailureCode } from "@headgate/shared";

/** Why a call to NATS failed. The message names the cause and the way forward, and never a secret. */
export class NatsFailure extends Error {
  override readonly name = "NatsFailure";

  constructor(
    readonly code: NatsFailureCode,
    message: string,
    /** JetStream's `err_code`, where the server answered with an error. */
    readonly natsCode?: number,
  ) {
    super(message);
  }
}

/** A drafted profile that is not to be dialled. */
export class Withheld extends NatsFailure {
  constructor(why: string) {
    super("pending", why);
  }
}

export class ConnectionsUsedUp extends NatsFailure {
  constructor() {
    super(
      "unauthorized",
      "The account's clients use all of its limits.conn, and Headgate needs one too. Raise the limit.",
    );
  }
}

export interface ApiError {
  err_code?: number;
  description?: string;
}

const JETSTREAM_OFF = new Set([10039, 10076]);
/** No quorum, no leader, or the stream or consumer is on a server that is offline. */
const NOT_READY = new Set([10004, 10008, 10009, 10118, 10119]);

/** The failure for the `error` of a JetStream reply. */
export function apiFailure({ err_code: natsCode = 0, description = "Unknown error" }: ApiError): NatsFailure {
  const words = `${description} (${natsCode})`;
  if (JETSTREAM_OFF.has(natsCode)) {
    return new NatsFailure("no-jetstream", `${words}. Enable JetStream for this login's account.`, natsCode);
  }
  if (NOT_READY.has(natsCode)) {
    return new NatsFailure("not-ready", `${words}. Try again once the cluster's servers are up.`, natsCode);
  }
  return new NatsFailure("api", words, natsCode);
}

/** For a `catch`, where a server's failure is none of the caller's. */
export const unlessNats = (error: unknown) => (error instanceof NatsFailure ? undefined : Promise.reject(error));
