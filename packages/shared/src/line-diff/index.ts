import { diffComm } from "node-diff3";

/** Comparing takes time for each pair of lines, so past this many a changed stretch is shown as replaced whole. */
const MOST_PAIRS = 4_000_000;

/** Lines that both have, or those that only the first and only the second has. */
interface Part {
  common?: string[];
  buffer1?: string[];
  buffer2?: string[];
}

export function diffLines(before: string, after: string): Part[] {
  const linesOf = (text: string) => (text === "" ? [] : text.split(/\r?\n/));
  const [a, b] = [linesOf(before), linesOf(after)];
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [buffer1, buffer2] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  const middle = buffer1.length * buffer2.length > MOST_PAIRS ? [{ buffer1, buffer2 }] : diffComm(buffer1, buffer2);
  return [{ common: a.slice(0, head) }, ...middle, { common: a.slice(a.length - tail) }];
}
