import { once } from "node:events";
import { Worker } from "node:worker_threads";
import {
  type Checked,
  checked,
  type Json,
  type Manifest,
  type ManifestSource,
  type PolicySource,
  parseManifest,
  stringifyJson,
} from "@headgate/shared";
import pLimit from "p-limit";
import { assetPath, thenPause } from "../platform/index.ts";
import { Problem } from "./problem.ts";
import { yamlLimitIssue } from "./yaml-limits.ts";
import { YAML_TASKS } from "./yaml-tasks.ts";

type Tasks = typeof YAML_TASKS;

/** A text of this length is read in a few hundredths of a second. */
const LONGEST_INLINE = 32 * 1024;
const WORKER_HEAP_MB = 768;
const threads = pLimit(2);

/** Reading YAML is slow, so a long text gets a thread and a heap of its own, and other callers do not wait. */
export async function runYamlTask<Name extends keyof Tasks>(
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<ReturnType<Tasks[Name]>> {
  if (args[0].length <= LONGEST_INLINE) return Reflect.apply(YAML_TASKS[name], undefined, args);
  return threads(async () => {
    const worker = new Worker(assetPath("yaml-worker.js"), {
      workerData: { name, args },
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
    });
    try {
      return (await once(worker, "message"))[0];
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new Problem(413, "too-large", "This YAML needs more memory than the limit. Split it, or send it as JSON.");
    }
  });
}

export async function readYamlValue(text: string): Promise<Checked<Json>> {
  const excess = await thenPause(() => yamlLimitIssue(text));
  return excess ? { ok: false, issues: [excess] } : runYamlTask("value", text);
}

/** `parseManifest` that does not hold other callers up. */
export async function readManifest(input: Json): Promise<Checked<ManifestSource>> {
  if (typeof input !== "string") {
    const text = await thenPause(() => stringifyJson(input));
    // Parsing expressions is as slow as parsing YAML. All other checks are quick.
    if (!text.includes("${")) return thenPause(() => parseManifest(input));
    return checked({ body: input as Manifest, yaml: null }, await runYamlTask("manifestIssues", text));
  }
  const excess = await thenPause(() => yamlLimitIssue(input));
  return excess ? { ok: false, issues: [excess] } : runYamlTask("manifest", input);
}

/** The same for `parsePolicy`. */
export async function readPolicy(input: Json): Promise<Checked<PolicySource>> {
  const excess = typeof input === "string" && (await thenPause(() => yamlLimitIssue(input)));
  return excess
    ? { ok: false, issues: [excess] }
    : runYamlTask("policy", await thenPause(() => stringifyJson(input ?? null)));
}
