import type { ObjectName, StoredKind } from "@headgate/shared";
import { accountDriver } from "./account.ts";
import { withActions } from "./actions.ts";
import { consumerDriver } from "./consumer.ts";
import type { Answerers, Driver, Places } from "./driver.ts";
import { kvEntryDriver } from "./kv-entry.ts";
import { feedDriver, shareDriver } from "./sharing.ts";
import { streamDriver } from "./stream.ts";
import { userDriver } from "./user.ts";

export * from "./driver.ts";

/** A kind without its line here does not compile. */
export const DRIVERS: Readonly<Record<StoredKind, Driver>> = {
  stream: withActions(streamDriver),
  consumer: withActions(consumerDriver),
  kv: streamDriver,
  "object-store": streamDriver,
  "kv-entry": kvEntryDriver,
  account: accountDriver,
  user: userDriver,
  share: shareDriver,
  feed: feedDriver,
};

export const ANSWERERS: Answerers = Object.assign({}, ...Object.values(DRIVERS).map(({ answers }) => answers));

/** An object as its kind's driver reads it. */
export function readObject(servers: Places, kind: StoredKind, name: ObjectName) {
  const { read, through } = DRIVERS[kind];
  return servers.use(name.place, (session) => read(session, name, servers), through);
}
