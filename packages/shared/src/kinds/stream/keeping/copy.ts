import type { Blocker, Change, Warning } from "../../../contract/index.ts";
import { type Config, unsupportedIn, valueIn } from "../../../fields/index.ts";
import {
  type Asking,
  emptySummary,
  fieldChange,
  hasMetadata,
  judgeUnmanaged,
  labelsOnServer,
  Observation,
  Outage,
  type PlanInput,
  type PlanResult,
  type Server,
  type Step,
} from "../../../plan/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { listSome, pickKeys, quote } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import { PHASE } from "../../phases.ts";
import { streamBehaviour } from "../behaviour.ts";
import { parkedSubject } from "../intake.ts";
import { lookUpStream } from "../questions.ts";
import { type Copying, restorableConfig, type SnapshotContents } from "./contents.ts";
import { restoreObstacle } from "./obstacles.ts";
import { expiryIn, savedConsumers } from "./restore.ts";

/** Whatever would let the copy take messages in, or send them out. */
const LEFT_OUT = ["subjects", "subject_transform", "sources", "mirror", "mirror_direct", "republish", "sealed"];
const SHOWN = ["subjects", "retention", "storage", "num_replicas"];

/** Plans an unmanaged copy of a snapshot. It takes no publishes, and no definition or record changes. */
export function* planCopy({ id, contents, connection, name, at }: Copying, input: PlanInput): Asking<PlanResult> {
  const place = { profile: connection };
  const address = `stream/${name}`;
  const observation = new Observation();
  const [listing, existing, access] = yield* observation.settle(
    () =>
      [
        observation.read({ ask: "streams", place }),
        lookUpStream({ place, stream: name }, observation),
        observation.read({ ask: "restore", place, stream: name }),
      ] as const,
  );
  const blocked = (code: Blocker["code"], detail: string): PlanResult => ({
    summary: emptySummary(),
    changes: [],
    blockers: [{ code, address, connection, detail }],
    warnings: [],
    steps: [],
  });
  for (const answer of [listing, existing, access])
    if (answer instanceof Outage) return blocked(answer.code, answer.detail);
  if (!listing || listing instanceof Outage || access instanceof Outage)
    return blocked("unreachable", "It did not answer.");
  if (existing)
    return blocked(
      "exists",
      `${quote(name)} already exists on ${describePlace(place)}, and a copy replaces nothing. Choose another connection or name.`,
    );

  const { server } = listing;
  const pulling = contents.consumers.filter(({ config }) => isUsersConsumer(config) && !config.deliver_subject);
  const dropped = contents.consumers.filter((each) => !pulling.includes(each)).map((each) => each.name);
  const config = configOfCopy(contents, name, server, dropped.length > 0);
  const { archive, version, stream, state } = contents;
  const load = {
    archive,
    version,
    stream,
    config: restorableConfig(contents),
    consumers: savedConsumers({ ...contents, consumers: pulling }),
  };
  const [lacking] = unsupportedIn(streamBehaviour.table, config, server.version);
  const obstacle =
    restoreObstacle(load, { account: { place, server, streams: listing.found }, stream: name, config }) ??
    (lacking && `${lacking.path} needs NATS ${lacking.since}.`) ??
    access?.refusal;
  if (obstacle) return blocked("unsupported", `The snapshot cannot be copied there. ${obstacle}`);

  const labels = labelsOnServer(contents.config);
  const body = { ...config, name, ...(hasMetadata(server.version) && { metadata: labels }) };
  const target = { place, stream: name, phase: PHASE.writeStreams, body };
  const consumers = dropped.length > 0 ? pulling.map((each) => each.name) : undefined;
  const step: Step = {
    address,
    action: "restore",
    kind: "stream",
    changes: [0],
    writes: [
      { ...target, op: "restore", version: server.version, bytes: state.bytes, snapshotId: id, consumers },
      { ...target, op: "update", derived: ["duplicate_window"] },
    ],
    needs: [],
    record: null,
    unmanaged: true,
  };
  const change: Change = {
    address,
    action: "restore",
    deferred: false,
    protected: false,
    protectedBy: null,
    fields: [
      fieldChange("connection", null, connection),
      ...SHOWN.map((key) => fieldChange(key, null, valueIn(streamBehaviour.table, config, key))),
    ],
    effectiveLabels: {},
    hazards: [],
  };
  const notes = {
    expired: expiryIn(contents, at),
    "consumers-lost":
      dropped.length > 0 && `A copy gets only durable pull consumers, so it lacks ${listSome(dropped, 50)}.`,
  };
  const warnings = Object.entries(notes).flatMap(([code, detail]): Warning[] =>
    detail ? [{ code, address, detail }] : [],
  );
  const judged = judgeUnmanaged(input, { address, kind: "stream", serverName: name, labels, protected: false, config });
  return {
    summary: { ...emptySummary(), restore: 1 },
    changes: [change],
    blockers: judged.blockers,
    warnings: [...warnings, ...judged.warnings],
    steps: [step],
  };
}

function configOfCopy(
  contents: SnapshotContents,
  name: string,
  { clustered }: Server,
  lacksConsumers: boolean,
): Config {
  const leftOut = [
    ...LEFT_OUT,
    // A queue would drop what the consumers that it has do not need.
    ...(lacksConsumers || contents.stranded ? ["retention"] : []),
    // Another place has other tags.
    "placement",
    ...(clustered ? [] : ["num_replicas"]),
  ];
  return { ...pickKeys(restorableConfig(contents), (key) => !leftOut.includes(key)), subjects: [parkedSubject(name)] };
}
