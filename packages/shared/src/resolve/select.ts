import type { EffectiveLabels } from "../contract/index.ts";
import type { Selector } from "../documents/index.ts";
import { append, compareText, matchesGlob } from "../values/index.ts";
import { hasLabels } from "./labels.ts";

export interface Selectable {
  key: string;
  serverName: string;
  place: string;
  labels: EffectiveLabels;
}

/** Answers `select` from indexes, so that many selects over many streams do not multiply. */
export class StreamSelector {
  #sorted: Selectable[] | undefined;
  readonly #byLabel = new Map<string, Selectable[]>();

  constructor(private readonly streams: () => Selectable[]) {}

  select({ name, labels }: Selector, place: string, self: string): Selectable[] {
    const sorted = this.#index();
    const narrowed = Object.entries(labels)
      .filter(([, value]) => value !== false)
      .map((label) => this.#byLabel.get(JSON.stringify(label)) ?? []);
    const prefix = name?.split(/[*?]/)[0] ?? "";
    const [from, to] = [firstFrom(sorted, prefix), firstFrom(sorted, `${prefix}\uffff`)];
    const fewest = narrowed.sort((a, b) => a.length - b.length)[0];
    return (fewest && fewest.length < to - from ? fewest : sorted.slice(from, to)).filter(
      (stream) =>
        stream.place === place &&
        stream.key !== self &&
        (name === undefined || matchesGlob(name, stream.key)) &&
        hasLabels(stream.labels, labels),
    );
  }

  #index(): Selectable[] {
    if (this.#sorted) return this.#sorted;
    this.#sorted = this.streams().sort((a, b) => compareText(a.key, b.key));
    for (const stream of this.#sorted) {
      for (const [key, { value }] of Object.entries(stream.labels))
        append(this.#byLabel, JSON.stringify([key, value]), stream);
    }
    return this.#sorted;
  }
}

function firstFrom(sorted: Selectable[], key: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.key ?? "") < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
