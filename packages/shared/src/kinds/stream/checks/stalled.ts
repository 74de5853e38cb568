import type { StalledCopy } from "../../../contract/index.ts";
import type { Analysis, Info, OriginStatus } from "../../../plan/index.ts";
import { SECOND } from "../../../values/index.ts";
import { isStreamInfo } from "../questions.ts";

/** A new copy takes a moment to reach its origin. */
const SETTLING_MS = 10_000;
/** An idle origin still sends a heartbeat every few seconds. */
const LONGEST_SILENCE = 60 * SECOND;

/**
 * The `external` origins that a stream is not copying. NATS takes such a config without looking at the other side,
 * so a missing import or leaf node shows only here.
 */
export function stalledCopiesOf(info: Info | undefined): StalledCopy[] {
  if (!info || !isStreamInfo(info) || !(info.mirror ?? info.sources)) return [];
  if (Date.parse(info.ts ?? "") - Date.parse(info.created) < SETTLING_MS) return [];
  const origins = info.mirror ? [info.mirror] : (info.sources ?? []);
  return origins.flatMap((origin) => {
    const api = origin.external?.api;
    const trouble = api && troubleWithOrigin(origin);
    if (!trouble) return [];
    const detail = `Its ${info.mirror ? "mirror" : "source"} of ${origin.name} through ${api} is not copying: ${trouble}. Check that the stream exists there, and the exports, imports or leaf node that lead to it.`;
    return [{ origin: origin.name, detail }];
  });
}

/** It holds no figure that moves, so that a plan reads the same for as long as the trouble lasts. */
export function troubleWithOrigin({ error, active = 0 }: OriginStatus): string | undefined {
  if (error) return `NATS says "${error.description}"`;
  if (active < 0) return "it has never been in touch";
  return active > LONGEST_SILENCE ? "it has not been in touch for over a minute" : undefined;
}

export function checkStalled({ items, findings }: Pick<Analysis, "items" | "findings">): void {
  for (const item of items) {
    if (item.action === "delete" || item.action === "forget") continue;
    for (const { detail } of stalledCopiesOf(item.found?.info)) findings.warn(item, "copy-stalled", detail);
  }
}
