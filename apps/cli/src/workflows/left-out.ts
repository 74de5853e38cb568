// What Headgate holds and the given files do not speak of. Unsaid, "No changes" would claim that the two agree.

import { dataOf } from "@headgate/client";
import type { Plan, Warning } from "@headgate/shared/contract";
import { isObject, type JsonObject, listSome, own } from "@headgate/shared/values";
import { api } from "../http/client.ts";
import { savedBlueprints, savedManifests } from "../http/lists.ts";

const MOST_NAMED = 20;

function leftOut(names: string[], sentence: (names: string) => string): Warning[] {
  return names.length > 0 ? [{ code: "left-out", detail: sentence(listSome(names, MOST_NAMED)) }] : [];
}

/** A manifest stays in Headgate when its file is deleted or renamed. */
export async function manifestsLeftOut({ tenant: slug, scope }: Plan): Promise<Warning[]> {
  if (!scope) return [];
  const others = (await savedManifests(slug)).map(({ name }) => name).filter((name) => !scope.manifests.includes(name));
  return leftOut(others, (names) => `The tenant's other manifests were not compared: ${names}.`);
}

export async function blueprintsLeftOut(drafted: string[]): Promise<Warning[]> {
  const others = (await savedBlueprints()).map(({ name }) => name).filter((name) => !drafted.includes(name));
  return leftOut(others, (names) => `The other saved blueprints were not compared: ${names}.`);
}

export async function settingsLeftOut(patch: JsonObject): Promise<Warning[]> {
  return leftOut(
    keysKept((await dataOf(api().GET("/settings"))) as JsonObject, patch),
    (names) =>
      `The settings file is laid over the saved settings, and leaves these in place: ${names}. To remove one, set it to null.`,
  );
}

function keysKept(saved: JsonObject, patch: JsonObject): string[] {
  return Object.entries(saved).flatMap(([key, value]) => {
    const given = own(patch, key);
    if (!isObject(value)) return given === undefined ? [key] : [];
    const inner = given === undefined ? {} : given;
    return isObject(inner) ? keysKept(value, inner).map((path) => `${key}.${path}`) : [];
  });
}
