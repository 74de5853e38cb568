import {
  type ConsumerInfo,
  HALF_REPLACED,
  type Int,
  Observation,
  Outage,
  ownWrites,
  type RequestWrite,
  restartedAt,
  type Step,
  subjectsGivenUp,
  type Write,
  wasRestarted,
} from "@headgate/shared";
import { countBacklog, readBacklog } from "../backlog.ts";
import { NatsFailure } from "../failure.ts";
import { listConsumers, readInfo } from "../read.ts";
import type { Session } from "../session.ts";
import { leftAfterDraining } from "./draining.ts";
import type { Driver, PatientLine, Places } from "./driver.ts";
import { guardWith } from "./guard.ts";
import { stillClosed } from "./reopen.ts";
import { requestDelete, requestWrite } from "./request.ts";
import { streamDriver } from "./stream.ts";
import { hasLanded, shortfall } from "./verify.ts";

export const consumerDriver: Driver = {
  answers: {
    consumers: (session, { stream }) => listConsumers(session, stream),
    consumer: (session, name) => readInfo<ConsumerInfo>(session, name),
    backlog: countBacklog,
  },
  read: readInfo,
  async send(session, write, servers) {
    const name = `${write.stream}.${write.consumer}`;
    switch (write.op) {
      case "create":
        return configure(session, write);
      case "update":
        return configure(session, write).catch((error) => updateRestarted(session, write, error));
      case "delete":
        return requestDelete(session, `CONSUMER.DELETE.${name}`);
      case "read":
        return requestWrite(session, `CONSUMER.INFO.${name}`);
      case "pause":
        await requestWrite(session, `CONSUMER.PAUSE.${name}`, write.until ? { pause_until: write.until } : {});
        return readInfo(session, write);
      default:
        return streamDriver.send(session, write, servers);
    }
  },
  hasLanded,
  shortfall,
  guard: guardWith(countLoss),
  takeBack,
};

function configure(session: Session, write: Write<"create" | "update">) {
  const { stream, consumer, body, onCopy, op } = write;
  return requestWrite(session, `CONSUMER.CREATE.${stream}.${consumer}`, {
    stream_name: stream,
    config: body,
    // One that came with its stream's snapshot may have expired since, and is then made again.
    action: onCopy && body.inactive_threshold ? undefined : op,
  });
}

/** Plans do not see the start that a reset has given a consumer, and the server refuses an update without it. */
async function updateRestarted(session: Session, write: Write<"update">, refusal: unknown) {
  const live = refusal instanceof NatsFailure && refusal.code === "api" ? await readInfo(session, write) : null;
  if (!live || !wasRestarted(live.config)) throw refusal;
  const body = restartedAt(write.body, live.config.opt_start_seq as Int, write.body.metadata !== undefined);
  return configure(session, { ...write, body });
}

async function countLoss(servers: Places, step: Step, write: RequestWrite): Promise<number | Outage> {
  if (step.loses === undefined) return 0;
  if (step.narrowing) {
    const { place, stream } = write;
    const observation = new Observation();
    const answer = await servers.observe(
      observation.settle(() => observation.read({ ask: "subjects", place, stream })),
    );
    if (answer instanceof Outage) return answer;
    return subjectsGivenUp(answer?.counts ?? [], step.narrowing).reduce((sum, [, count]) => sum + count, 0);
  }
  if (step.drains && write.op === "delete") return leftAfterDraining(servers, write);
  if (!step.dropsBacklog) return 0;
  return (await servers.use(write.place, (session) => readBacklog(session, write)))?.messages ?? 0;
}

/** Opens a consumer's stream, and removes its stand-in, unless its subjects would be left unread. */
async function takeBack(step: Step, done: number, line: PatientLine): Promise<string> {
  const own = ownWrites(step).filter(({ op }) => op !== "snapshot");
  const create = own.find(({ op }) => op === "create");
  const found = await Promise.all(own.map((write) => line.read(write)));
  const standIn = step.writes.find((write) => write.op === "delete" && write.aside);
  const isUnread = create !== undefined && found.every((info) => !info);
  const open = stillClosed(step, done).length > 0 && step.writes.find(({ op }) => op === "open");
  if (open && (!isUnread || standIn)) await line.send(open as RequestWrite);
  if (isUnread) {
    const meanwhile = standIn ? `${standIn.consumer} holds its messages` : "its stream stays closed to publishers";
    return `${HALF_REPLACED} Until it is applied again, ${meanwhile}.`;
  }
  if (standIn) await line.send(standIn as RequestWrite);
  return "";
}
