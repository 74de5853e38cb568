import { parentPort, workerData } from "node:worker_threads";
import { YAML_TASKS } from "./yaml-tasks.ts";

const { name, args } = workerData as { name: keyof typeof YAML_TASKS; args: unknown[] };
parentPort?.postMessage(Reflect.apply(YAML_TASKS[name], undefined, args));
