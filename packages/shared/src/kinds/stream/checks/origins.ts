import { type Config, objectsIn, overlapIn, serverDoes, serverRefuses, textsIn } from "../../../fields/index.ts";
import type { Analysis, StreamInfo } from "../../../plan/index.ts";
import { canonicalJson, formatSize, type Int, quote, subjectsMeet, subjectsOverlap } from "../../../values/index.ts";
import { isStream, localOriginsOf, originFilters, originsOf } from "../behaviour.ts";
import { Inventory, type Members } from "../inventory.ts";

/** What the server checks between a stream and those that it mirrors or sources. */
export function checkOrigins(analysis: Analysis): void {
  const { findings } = analysis;
  const inventory = Inventory.of(analysis);
  const streams = analysis.written.filter(isStream);
  for (const item of streams) {
    const config = item.target?.config;
    if (!item.account || !config || originsOf(config).length === 0) continue;
    const { version } = item.account.server;
    const members = inventory.streams(item.account);
    const refuse = (detail: string) => findings.block(item, "conflict", detail);

    const cycle = findCycle(item.definition.stream, config, members, version);
    if (cycle) {
      refuse(
        `NATS refuses the sources of ${item.address} as a cycle: ${cycle}. It does so too when a stream is reached both directly and through another. Remove one of the links.`,
      );
    }
    const loop = cycle ? undefined : findLoop(item.definition.stream, members);
    if (loop) {
      refuse(
        `Messages on ${quote(loop)} would be copied back into ${item.address} for ever, until the disk is full. NATS does not notice that. Give the sources on the way disjoint filters.`,
      );
    }
    const [mirror] = objectsIn(config.mirror);
    const overlap = mirror && overlapIn(originFilters(mirror));
    if (overlap && serverRefuses(item.account.server, "refusesOverlappingMirrorTransforms"))
      refuse(`NATS ${version} takes no mirror whose transforms overlap. ${overlap}`);
    const seen = new Set<string>();
    for (const origin of originsOf(config)) {
      const identity = canonicalJson([
        origin.name,
        origin.external,
        originFilters(origin),
        objectsIn(origin.subject_transforms),
      ]);
      if (seen.has(identity))
        refuse(`${item.address} lists the source ${origin.name} twice with the same filter. Keep one.`);
      seen.add(identity);
    }
    for (const origin of localOriginsOf(config)) {
      const theirs = members.get(String(origin.name))?.after;
      if (!theirs) continue;
      if ((config.max_msg_size as Int) < (theirs.max_msg_size as Int)) {
        refuse(
          `${item.address} takes smaller messages than its origin ${origin.name}. Raise max_msg_size to ${formatSize(theirs.max_msg_size as Int)}.`,
        );
      }
      const filter = origin.filter_subject as string | undefined;
      if (
        filter &&
        serverRefuses(item.account.server, "refusesStrayFilters") &&
        theirs.subjects &&
        !textsIn(theirs.subjects).some((subject) => subjectsOverlap(subject, filter))
      ) {
        refuse(
          `The filter ${quote(filter)} matches no subject of ${origin.name}, which NATS ${version} refuses. Correct the filter.`,
        );
      }
      if (config.mirror && theirs.allow_direct && (filter || origin.subject_transforms)) {
        findings.warn(
          item,
          "direct-reads",
          `${item.address} filters or renames the subjects of ${origin.name}, and the server lets it answer direct reads for that stream, so some of those will find nothing. Use sources in place of mirror.`,
        );
      }
      const direct = item.definition.named.mirror_direct;
      if (config.mirror && direct !== undefined && Boolean(direct) !== Boolean(theirs.allow_direct)) {
        refuse(
          `The server overwrites mirror_direct with the allow_direct of ${origin.name}, which is ${Boolean(theirs.allow_direct)}. Remove mirror_direct.`,
        );
      }
    }
  }
}

/** Walks the origins as the server does, false alarms included. Gives the link that it would refuse. */
function findCycle(name: string, config: Config, members: Members<StreamInfo>, version: string): string | undefined {
  const queue: [string, Config][] = [[name, config]];
  const visited = new Set<string>();
  const filtersCount = !serverDoes(version, "refusesEveryCycle");
  for (const [current, own] of queue) {
    if (visited.has(current)) continue;
    visited.add(current);
    for (const origin of localOriginsOf(own)) {
      const next = String(origin.name);
      const filter = origin.filter_subject as string | undefined;
      if (!visited.has(next)) {
        const theirs = members.get(next)?.after;
        if (theirs) queue.push([next, theirs]);
      } else if (
        own.mirror ||
        !filtersCount ||
        !filter ||
        textsIn(own.subjects).some((subject) => subjectsOverlap(subject, filter))
      ) {
        return `${current} copies ${next}`;
      }
    }
  }
  return undefined;
}

/** The subjects, if any, that pass every filter on a way from a stream back to itself. A transform ends the search. */
function findLoop(name: string, members: Members<StreamInfo>): string | undefined {
  const queue: [stream: string, passing: string][] = [[name, ">"]];
  const visited = new Set<string>();
  for (const [current, passing] of queue) {
    for (const origin of localOriginsOf(members.get(current)?.after)) {
      const narrowed = !origin.subject_transforms && subjectsMeet(passing, String(origin.filter_subject ?? ">"));
      if (!narrowed || visited.has(`${origin.name} ${narrowed}`)) continue;
      if (origin.name === name) return narrowed;
      visited.add(`${origin.name} ${narrowed}`);
      queue.push([String(origin.name), narrowed]);
    }
  }
  return undefined;
}
