import { parseJson } from "@headgate/shared";
import { StartupError } from "./startup-error.ts";

/** The newest format that this release reads, of each kind of stored JSON. It reads every earlier one too. */
const FORMATS = { plan: 3, "fleet plan": 2, rollout: 1, snapshot: 1, label: 1 };

/** Guessing at a later release's data could send the wrong write. */
export class NewerFormat extends StartupError {
  constructor(what: string, format: string | number) {
    super(`${what} was stored by a newer release of Headgate, in format ${format}. Run that release, or a later one.`);
  }
}

export function newerFormat(kind: keyof typeof FORMATS, format: number): NewerFormat | undefined {
  return format > FORMATS[kind] ? new NewerFormat(`A ${kind}`, format) : undefined;
}

/** Throws `NewerFormat`. */
export function parseStored<T extends { format: number }>(kind: keyof typeof FORMATS, text: string): T {
  const stored = parseJson<T>(text);
  const newer = newerFormat(kind, stored.format);
  if (newer) throw newer;
  return stored;
}
