import type { Engine, Feature } from "../state/index.ts";

export function createSnapshots(_engine: Engine): Feature {
  return {};
}
