import type { Engine, Feature } from "../state/index.ts";

export function createOperations(_engine: Engine): Feature {
  return {};
}
