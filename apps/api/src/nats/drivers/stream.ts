import {
  type AccountInfo,
  isIntakeWrite,
  type StreamInfo,
  takingAnyFilter,
  trims,
  withIntake,
  withoutPublishers,
} from "@headgate/shared";
import { countOlder, countSubjects, getMessage, listStreams, readExternal, readIdentity, readInfo } from "../read.ts";
import { countCarrying, countOverflow } from "../scan.ts";
import { readOnlineAccess, readSnapshotAccess } from "../snapshot-access.ts";
import { readSourced } from "../sourced.ts";
import { countStranded } from "../stranded.ts";
import type { Driver } from "./driver.ts";
import { guardWith } from "./guard.ts";
import { reopen } from "./reopen.ts";
import { requestDelete, requestWrite } from "./request.ts";
import { countStreamLoss } from "./stream-loss.ts";
import { untilTrimmed } from "./trim.ts";
import { hasLanded, shortfall } from "./verify.ts";

export const streamDriver: Driver = {
  answers: {
    streams: listStreams,
    identity: readIdentity,
    account: (session) => session.request<AccountInfo>("INFO"),
    stream: (session, { stream }) => readInfo<StreamInfo>(session, { stream }),
    external: (session, { api, stream }) => readExternal(session, api, stream),
    subjects: (session, { stream }) => countSubjects(session, stream),
    older: (session, { stream, age }) => countOlder(session, stream, age),
    overflow: countOverflow,
    carrying: countCarrying,
    stranded: (session, { stream }) => countStranded(session, stream),
    sourced: async (session, { stream }) =>
      readSourced(session, await session.request<StreamInfo>(`STREAM.INFO.${stream}`)),
    time: async (session, { stream, seq }) => (await getMessage(session, stream, { seq }))?.time ?? null,
    snapshot: (session, { stream }) => readSnapshotAccess(session, "snapshot", stream),
    restore: (session, { stream }) => readSnapshotAccess(session, "restore", stream),
    lead: (session, { stream }) => readOnlineAccess(session, "lead", stream),
    follow: (session, { stream }) => readOnlineAccess(session, "follow", stream),
  },
  read: readInfo,
  async send(session, write) {
    const { stream } = write;
    if (write.op === "create" || write.op === "update")
      return requestWrite(session, `STREAM.${write.op.toUpperCase()}.${stream}`, write.body);
    if (write.op === "delete") return requestDelete(session, `STREAM.DELETE.${stream}`);
    if (!isIntakeWrite(write)) throw new Error(`A stream takes no ${write.op}.`);
    // It starts from the live config, so that it undoes nobody's change, and can be sent twice.
    const { config } = await requestWrite(session, `STREAM.INFO.${stream}`);
    const { op, intake, version } = write;
    const body =
      op === "open" ? withIntake(config, intake) : takingAnyFilter(withoutPublishers(config, version), version);
    return requestWrite(session, `STREAM.UPDATE.${stream}`, body);
  },
  hasLanded,
  outwait: (write, read) => (trims(write) ? untilTrimmed(read) : undefined),
  shortfall,
  guard: guardWith(countStreamLoss),
  takeBack: (step, done, line) => (step.writes.some(isIntakeWrite) ? reopen(step, done, line) : undefined),
};
