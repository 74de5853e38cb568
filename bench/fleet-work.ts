// The tenants of the fleet benchmarks, and the bare client's work on one of them.
import type { Headgate } from "../tests/support/headgate.ts";
import { cpuOf, fromRest, median, ratio } from "./measure.ts";
import type { SocketClient } from "./socket-client.ts";

export const IN_FLIGHT = 64;
const STREAMS = ["orders", "payments", "events", "mail", "audit"];
const DAY_NS = 86_400e9;

export const BLUEPRINT = {
  defaultLabels: { customer: "${tenant.slug}", region: "${vars.region}" },
  resources: STREAMS.flatMap((name) => [
    {
      kind: "stream",
      name,
      config: { subjects: [`\${tenant.slug}.${name}.>`], max_msgs: "${vars.messages}", max_age: "${vars.days}d" },
    },
    { kind: "consumer", stream: name, name: "worker", config: { max_ack_pending: "${vars.pending}" } },
  ]),
};

export const variablesOf = (index: number) => ({
  region: `region-${index % 7}`,
  messages: 100_000 + index,
  days: 1 + (index % 30),
  pending: 100 + (index % 400),
});

export async function list(client: SocketClient) {
  const { streams } = await client.request("$JS.API.STREAM.LIST");
  for (const { config } of streams ?? []) await client.request(`$JS.API.CONSUMER.LIST.${config.name}`);
}

export async function create(client: SocketClient, { slug, variables: { region, messages, days, pending } }) {
  const metadata = { customer: slug, region };
  for (const name of STREAMS) {
    const stream = { name, subjects: [`${slug}.${name}.>`], max_msgs: messages, max_age: days * DAY_NS, metadata };
    await client.request(`$JS.API.STREAM.CREATE.${name}`, stream);
    const config = { durable_name: "worker", ack_policy: "explicit", max_ack_pending: pending, metadata };
    await client.request(`$JS.API.CONSUMER.CREATE.${name}.worker`, { stream_name: name, config });
  }
}

export const publish = (client: SocketClient, { slug }) =>
  Promise.all(STREAMS.map((name) => client.request(`${slug}.${name}.new`)));

type Work = () => Promise<unknown>;
export type Timing = { ours: number; bare: number; cpu: number };

/** The machine's speed drifts, so each piece of work is timed next to its baseline. Rounds take turns at going first. */
export async function beside(headgate: Headgate, round: number, bare: Work, ours: Work): Promise<Timing> {
  const early = round % 2 === 0 ? await fromRest(bare) : undefined;
  const cpuBefore = cpuOf(headgate.pid);
  const timing = { ours: await fromRest(ours), cpu: cpuOf(headgate.pid) - cpuBefore };
  return { ...timing, bare: early ?? (await fromRest(bare)) };
}

export function rowOf(timings: Timing[], target: number | "none") {
  const ratios = timings.map(({ ours, bare }) => ratio(ours, bare));
  const of = (key: keyof Timing) => Math.round(median(timings.map((timing) => timing[key])));
  const range = `${Math.min(...ratios)}–${Math.max(...ratios)}`;
  return {
    "Headgate ms": of("ours"),
    "its CPU ms": of("cpu"),
    "bare ms": of("bare"),
    ratio: median(ratios),
    range,
    target,
  };
}
