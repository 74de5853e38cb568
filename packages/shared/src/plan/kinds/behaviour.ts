import type { Config, FieldTable } from "../../fields/index.ts";
import type { Json } from "../../values/index.ts";

/** What a config's derived values depend on, besides its own fields. */
export interface Surroundings {
  version: string;
  /** The name on the server. */
  name: string;
  /** For a consumer, its stream's config after the plan. */
  stream?: Config;
}

/** How the server treats one family of resources. All configs here are normalised. */
export interface Behaviour {
  rules: "stream" | "consumer";
  table: FieldTable;
  /** What a new one has where its definition is silent, if that is not what the server would choose. */
  defaults: Config;
  /** Fields that people set by hand while things run. They keep their live value unless a definition names them. */
  leftToPeople: readonly string[];
  /** Fills in and overwrites values as the server does. */
  complete(config: Config, around: Surroundings): Config;
  /** Fields that give way, if no definition named them, when they clash with one that is named. */
  yields: readonly string[];
  /** Fields whose value the surroundings no longer allow. */
  outgrown?(config: Config, around: Surroundings): string[];
  /** For values with several spellings. */
  same?(key: string, a: Json | undefined, b: Json | undefined): boolean;
}
