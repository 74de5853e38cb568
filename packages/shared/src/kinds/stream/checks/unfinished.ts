import {
  type Analysis,
  creates,
  type Info,
  type ManagedRecord,
  metadataOf,
  migrates,
  OWNER_KEY,
} from "../../../plan/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { quote } from "../../../values/index.ts";
import { isClosedCopy } from "../intake.ts";
import { isStreamInfo } from "../questions.ts";

/** A copy that no run has found whole. Its creation time cannot tell, since older servers restore that too. */
export function isUnverifiedCopy(info: Info, record: ManagedRecord | undefined): boolean {
  if (!isClosedCopy(info.config)) return false;
  return record?.verifiedTo === undefined || !isStreamInfo(info) || info.state.last_seq < record.verifiedTo;
}

/** Only a snapshot may take the place of such a copy: opened, it would pass for the stream. */
export function checkUnfinished({ changed, input, findings }: Analysis): void {
  for (const item of changed) {
    const { unfinished, restoring } = item;
    if (!unfinished) continue;
    const mark = metadataOf(unfinished.info.config)[OWNER_KEY] ?? input.owner;
    if ((restoring || migrates(item)) && creates(item) && mark === input.owner) continue;
    const way =
      mark !== input.owner
        ? "It is another tenant's, so choose another name."
        : input.mode === "recover"
          ? "No snapshot can take its place. To start it empty, delete it with a NATS client and recover again."
          : "Unless a run is still making it, recover the tenant (headgate apply --recover) or restore a snapshot.";
    const detail = `${quote(unfinished.stream)} on ${describePlace(unfinished.place)} is an unfinished copy, which may lack messages. ${way}`;
    findings.block(item, "conflict", detail);
  }
}
