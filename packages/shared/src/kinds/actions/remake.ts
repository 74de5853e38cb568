// Resets a consumer that NATS cannot reset in place, by making it again with another start.

import { type Config, serverDoes } from "../../fields/index.ts";
import { hasMetadata, metadataOf } from "../../plan/index.ts";
import { byteLength, type Int, pickKeys } from "../../values/index.ts";
import { isPaced, standInFor } from "../consumer/behaviour.ts";
import { consumerFields } from "../consumer/fields.ts";
import type { ConsumerInfo } from "../consumer/questions.ts";
import { beforeRestart, restartedAt } from "../consumer/restart.ts";
import { standInConfig } from "../consumer/steps/handover.ts";
import { type Acting, type ActionOf, type ActionWrite, type Planned, Refused, type Target } from "./acting.ts";

type Remade = Required<Pick<Planned, "writes" | "step">>;

export function remake(acting: Acting, action: ActionOf<"reset">, target: Target, to: Int): Remade {
  const { address, name, server, pair } = target;
  const consumer = target.consumer as ConsumerInfo;
  const given = withEarlierPause(acting, action, beforeRestart(consumer.config));
  if (given.metadata) given.metadata = pickKeys(metadataOf(given), (key) => !key.startsWith("_nats."));
  const isAsGiven = action.to === "start" && given.deliver_policy === "all";
  const body = isAsGiven ? given : restartedAt(given, to, hasMetadata(server.version));
  const why = serverDoes(server.version, "resetsConsumers")
    ? `Its deliver_policy keeps NATS from resetting ${address} to there`
    : `NATS ${server.version} cannot reset a consumer`;
  const obstacle = obstacleTo(body, target, to);
  if (obstacle) throw new Refused("unsupported", `${why}, and it cannot be made again, since ${obstacle}`);

  const start = isAsGiven
    ? ""
    : ` It then has deliver_policy: by_start_sequence, so NATS refuses an application that creates it with its own config.`;
  acting.warn(
    target,
    "made-again",
    `${why}, so it is deleted and made again. Its workers may have to subscribe again.${start}`,
  );

  const own: ActionWrite[] = [
    { ...name, op: "delete" },
    { ...name, op: "create", body },
  ];
  const standIn = { ...name, consumer: standInFor(consumer.name), aside: true as const };
  const writes: ActionWrite[] =
    target.stream.config.retention === "interest"
      ? [
          { ...standIn, op: "create", body: standInConfig(standIn.consumer, given) },
          ...own,
          { ...standIn, op: "delete" },
        ]
      : own;
  if (!pair?.record) return { writes, step: {} };
  // Its record learns the new creation time, and nothing else.
  const { definition, protected: isProtected, overrules } = pair.record;
  const from = definition.address === address ? undefined : definition.address;
  const record = { definition, protected: isProtected, overrules };
  return { writes, step: from ? {} : { record, partial: [], unmanaged: undefined } };
}

function obstacleTo(body: Config, { stream, server, consumer }: Target, to: Int): string | undefined {
  const { retention } = stream.config;
  if (retention === "workqueue" && body.deliver_policy !== "all")
    return "a work queue's consumer always starts at the first message. Reset it to start, or skip, delete or purge the messages.";
  if (retention === "interest" && isPaced(body))
    return "an interest stream could drop the message that a paced consumer is waiting to deliver. Skip or delete the messages instead.";
  if (byteLength(String(body.description ?? "")) > consumerFields.description.maxBytes)
    return "its description has no room for a note of its start. Shorten that.";
  const isAtWork = consumer?.num_ack_pending || consumer?.num_waiting || consumer?.push_bound;
  if (isAtWork && to <= (consumer.delivered?.stream_seq ?? 0) && serverDoes(server.version, "followsLateAcks"))
    return "a late acknowledgement from its workers would move it forward again. Let them finish and stop, or upgrade to 2.10.26.";
  return undefined;
}

/** The plan may pause or resume it first. */
function withEarlierPause({ input }: Acting, action: ActionOf<"reset">, config: Config): Config {
  const list = input.actions?.list ?? [];
  const last = list
    .slice(0, list.indexOf(action))
    .findLast(({ type, address }) => address === action.address && (type === "pause" || type === "resume"));
  if (!last) return { ...config };
  return {
    ...pickKeys(config, (key) => key !== "pause_until"),
    ...(last.type === "pause" && { pause_until: last.until }),
  };
}
