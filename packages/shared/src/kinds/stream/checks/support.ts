import { type Config, serverRefuses } from "../../../fields/index.ts";
import { type Analysis, type Findings, type Item, onlyRelabels, type Server, updates } from "../../../plan/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { replicasOf } from "../behaviour.ts";

/** What a server refuses beyond fields that it does not know. A consumer has replicas too. */
export function checkServers({ written, findings }: Analysis): void {
  for (const item of written) {
    const { account, target, definition } = item;
    if (!account || !target || !("num_replicas" in item.behaviour.table)) continue;
    const replicas = replicasOf(target.config);
    if (!account.server.clustered && replicas > 1) {
      const detail = `num_replicas: ${replicas} needs a cluster, and ${describePlace(definition.place)} is a single server. Set it to 1.`;
      findings.block(item, "unsupported", detail);
    }
    if (!item.found || !onlyRelabels(item)) checkFlags(item, target.config, account.server, findings);
  }
}

function checkFlags(item: Item, config: Config, server: Server, findings: Findings): void {
  const unsupported = (detail: string) => findings.block(item, "unsupported", `NATS ${server.version} ${detail}`);
  const turnsOnTtl = updates(item) && config.allow_msg_ttl && !item.found?.config.allow_msg_ttl;
  if (turnsOnTtl && serverRefuses(server, "refusesTurningOnTtl"))
    unsupported("cannot turn allow_msg_ttl on for a stream that exists. Upgrade to 2.11.2.");
  if (config.allow_msg_schedules && config.discard === "new" && serverRefuses(server, "refusesSchedulesWithDiscardNew"))
    unsupported("takes no allow_msg_schedules with discard: new. Set discard: old.");
}
