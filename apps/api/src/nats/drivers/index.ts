import type { StoredKind } from "@headgate/shared";
import { consumerDriver } from "./consumer.ts";
import type { Answerers, Driver } from "./driver.ts";
import { kvEntryDriver } from "./kv-entry.ts";
import { streamDriver } from "./stream.ts";

export * from "./driver.ts";

/** A kind without its line here does not compile. */
export const DRIVERS: Readonly<Record<StoredKind, Driver>> = {
  stream: streamDriver,
  consumer: consumerDriver,
  kv: streamDriver,
  "object-store": streamDriver,
  "kv-entry": kvEntryDriver,
};

export const ANSWERERS: Answerers = Object.assign({}, ...Object.values(DRIVERS).map(({ answers }) => answers));
