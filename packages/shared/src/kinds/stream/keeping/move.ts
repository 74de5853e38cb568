import type { Config } from "../../../fields/index.ts";
import type { Account, Found, Item, StreamInfo } from "../../../plan/index.ts";
import type { ConsumerInfo } from "../../consumer/questions.ts";

/** A stream that is replaced, and what its copy would be. Configs are normalised. */
export interface Move {
  item: Item;
  from: Found;
  account: Account;
  target: Config;
  state: StreamInfo["state"];
  consumers: ConsumerInfo[];
  /** The plan's changes to those. */
  managed: Item[];
}
