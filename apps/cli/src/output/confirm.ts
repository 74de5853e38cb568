import { Failure } from "../failure.ts";
import { styleOf } from "./style.ts";
import { safeLine } from "./text.ts";

export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Returns only if the user agrees. With `word`, "y" is not enough: that word must be typed. */
export async function confirm(question: string, word?: string): Promise<void> {
  if (!canAsk()) {
    throw new Failure("not-confirmed", "Nothing was changed: there is no terminal to ask on. Add --yes to go ahead.");
  }
  const { createInterface } = await import("node:readline");
  const { bold } = styleOf(process.stderr);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once("close", () => resolve(""));
    terminal.question(`${bold(safeLine(question))} ${word ? `Type ${bold(word)} to confirm:` : "[y/N]"} `, resolve);
  });
  terminal.close();
  if (word ? answer.trim() !== word : !/^y(es)?$/i.test(answer.trim())) {
    throw new Failure("declined", "Cancelled. Nothing was changed.");
  }
}
