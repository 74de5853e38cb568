import { backupLate } from "./backups.ts";
import { copyStalled } from "./copies.ts";
import { credentialsExpiring, loginsExpiring } from "./credentials.ts";
import { consumerLag } from "./lag.ts";
import { accountNearLimit, streamNearLimit } from "./limits.ts";
import { consumerOvertaken } from "./overtaken.ts";
import { unreachable } from "./reach.ts";
import { replicaDown } from "./replicas.ts";
import type { Rule } from "./rule.ts";
import { consumerStuck } from "./stuck.ts";
import { unfinishedCopy } from "./unfinished.ts";

/** Each is pure, and need not mind whether its code is turned off or silenced. */
export const RULES: readonly Rule[] = [
  unreachable,
  unfinishedCopy,
  replicaDown,
  streamNearLimit,
  accountNearLimit,
  consumerOvertaken,
  consumerStuck,
  consumerLag,
  copyStalled,
  backupLate,
  credentialsExpiring,
  loginsExpiring,
];
