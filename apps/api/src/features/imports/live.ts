import {
  type Answer,
  backingAddressOf,
  type Definition,
  type ImportRequest,
  type ImportResult,
  type ImportWarning,
  Outage,
  type Place,
  placeKey,
  type Question,
  quote,
} from "@headgate/shared";
import { importLive, type LiveAccount } from "@headgate/shared/importers";
import { invalidAt, Problem } from "../../http/index.ts";
import type { Servers } from "../../nats/observer.ts";
import { resolvedInPieces, type Services, type TenantState } from "../../state/index.ts";

const objectKey = (stream: string, consumer = "") => `${stream} ${consumer}`;
const streamAddress = ({ address }: Definition) => backingAddressOf(address) ?? address;

/** A manifest for what a connection holds, and the tenant neither manages nor defines. */
export async function importAccount(
  services: Services,
  state: TenantState,
  request: ImportRequest,
): Promise<ImportResult> {
  const profile = request.connection ?? state.documents.tenant.defaultConnection;
  if (!state.profiles.has(profile)) {
    const detail = `${state.slug} has no connection profile ${quote(profile)}. Add it, or name another.`;
    throw invalidAt("/connection", detail);
  }
  const place = { profile };
  const live = await readAccount(services.serversOf(state), place);

  const { desired, unresolved } = await resolvedInPieces(state.documents);
  const definitions = [...state.records.values(), ...desired.values()].map(({ definition }) => definition);
  const here = definitions.filter((definition) => placeKey(definition.place) === placeKey(place));
  const known = new Map(here.map((definition) => [objectKey(definition.stream, definition.consumer), definition]));
  const warnings: ImportWarning[] = [];
  const isUnknown = (key: string) => {
    const { address, document } = known.get(key) ?? {};
    if (address && !state.records.has(address) && desired.get(address)?.adopt === false) {
      const detail = `${address} is left out, since ${document} defines it. To manage it, set adopt: true there.`;
      warnings.push({ code: "skipped", address, detail });
    }
    return !address;
  };

  const parents = live.streams.flatMap((config) => {
    const definition = known.get(objectKey(String(config.name)));
    return definition
      ? [[definition.stream, { name: streamAddress(definition).slice("stream/".length), config }] as const]
      : [];
  });
  const result = importLive(
    {
      streams: live.streams.filter((config) => isUnknown(objectKey(String(config.name)))),
      consumers: live.consumers.filter(({ stream, config }) =>
        isUnknown(objectKey(stream, String(config.durable_name))),
      ),
      unanswered: live.unanswered,
    },
    {
      connection: profile === state.documents.tenant.defaultConnection ? undefined : profile,
      only: request.only,
      taken: [...unresolved, ...definitions.flatMap((definition) => [definition.address, streamAddress(definition)])],
      parents: new Map(parents),
    },
  );
  return { ...result, warnings: [...warnings, ...result.warnings] };
}

async function readAccount(servers: Servers, place: Place): Promise<LiveAccount> {
  const [listing] = await ask(servers, [{ ask: "streams", place }]);
  const streams = [...(listing?.found ?? [])];
  const parents = streams.filter(([, info]) => info.state.consumer_count > 0).map(([name]) => name);
  const lists = await ask(
    servers,
    parents.map((stream) => ({ ask: "consumers" as const, place, stream })),
  );
  return {
    streams: streams.map(([, info]) => info.config),
    consumers: parents.flatMap((stream, index) =>
      [...(lists[index]?.found.values() ?? [])].map(({ name, config }) => ({ stream, name, config })),
    ),
    unanswered: [
      ...[...(listing?.silent.keys() ?? [])].map((name) => `stream/${name}`),
      ...parents.flatMap((stream, index) =>
        [...(lists[index]?.silent.keys() ?? [])].map((name) => `consumer/${stream}.${name}`),
      ),
    ],
  };
}

/** Throws 502 unless every question is answered, so that a server that is down never reads as an empty one. */
async function ask<Q extends Question>(servers: Servers, questions: Q[]) {
  const answers = await servers.answer(questions);
  const outage = answers.find((answer) => answer instanceof Outage);
  if (outage) throw new Problem(502, outage.code === "unauthorized" ? "unauthorized" : "unreachable", outage.detail);
  return answers as Exclude<Answer<Q["ask"]>, Outage>[];
}
