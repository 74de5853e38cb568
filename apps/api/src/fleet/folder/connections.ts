import { type ConnectionInput, equal, listSome, reaches, type SecretName } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { type Profile, readConnectionRow, toState, updated } from "../../documents/connections/index.ts";
import { hold } from "../../documents/folder/index.ts";
import { noSuchOperator } from "../../documents/operators/index.ts";
import type { DraftedConnection } from "../../plans/index.ts";
import type { Platform } from "../../platform/index.ts";
import type { Comparison } from "./comparison.ts";
import type { ConnectionFile } from "./read.ts";

/** How long a plan that changes a connection can be applied. */
const HELD_MS = 7 * 24 * 60 * 60_000;

/** As the profile was saved. */
export const settingsOf = ({ operator, settings }: Profile) =>
  operator ? { operator: operator.name, auth: { type: "none" as const } } : settings;

function withSecrets({ value, secrets }: ConnectionFile): ConnectionInput {
  const input = structuredClone(value.input) as Record<string, Record<string, unknown> | undefined>;
  for (const [name, secret] of Object.entries(secrets)) {
    const [part = "", key = ""] = name.split(".");
    if (input[part]) input[part][key] = secret;
  }
  return input;
}

/** Undefined if the file is faulty, or as the stored profile. */
export async function draftConnection(
  platform: Platform,
  actor: Actor,
  tenantId: string,
  file: ConnectionFile,
  stored: Profile | undefined,
  comparison: Comparison,
) {
  const { settings } = file.value;
  const maySave = reaches(actor, settings.operator || stored?.operator ? "owner" : "admin");
  // Anyone else could test guesses of a secret.
  const input = maySave && Object.keys(file.secrets).length > 0 ? withSecrets(file) : file.value.input;
  if (stored && equal(settingsOf(stored), settings)) {
    const current = input === file.value.input ? undefined : { settings, secrets: stored.secrets() };
    const fresh = current && updated(input, current);
    if (!fresh || (fresh.ok && equal(fresh.value.secrets, current.secrets)))
      return comparison.same(file, settings, tenantId);
  }

  const { db } = platform;
  const row = stored ? await readConnectionRow(db, tenantId, stored.name) : null;
  const current = row ? toState(row, platform.secrets) : undefined;
  const needs: SecretName[] = [];
  const state = updated(input, current, (name) => needs.push(name));
  if (!state.ok) return comparison.refuse(file, state.issues);
  const { operator } = settings;
  if (operator && (await db.operator.count({ where: { name: operator } })) === 0)
    return comparison.refuse(file, [{ pointer: "/operator", detail: await noSuchOperator(db, operator) }]);

  const change = await comparison.change(file.named, current?.settings, settings);
  for (const [name, secret] of Object.entries(current ? state.value.secrets : {}))
    if (secret !== current?.secrets[name as SecretName])
      change.fields.push({ path: name, before: "(secret)", after: "(another)" });
  if (needs.length > 0) change.needs = needs;
  const from = row?.etag ?? null;
  const withheld = !maySave
    ? "The folder changes it, and only someone who could save that may dial it."
    : needs.length > 0 && `The folder changes it, and this plan was made without ${listSome(needs)}.`;
  if (withheld) change.deferred = true;
  const drafted: DraftedConnection = withheld
    ? { from, withheld }
    : { from, held: await hold(platform, state.value, HELD_MS) };
  return { change, drafted };
}
