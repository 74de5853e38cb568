// Users' text stands only inside code, where it can be no link, tag or mention.
import { formatCount } from "@headgate/shared/values";
import type { Fault } from "../failure.ts";
import { safeLine, wrap } from "../output/text.ts";

/** GitHub takes comments of up to 65,536 characters. */
const ROOM = { diff: 44_000, blockers: 12_000, command: 4000 };
const DIFF_MARKS: Record<string, string> = { "+": "+", "-": "-", "~": "!", "±": "!", "!": "-" };

export interface Comment {
  title: string;
  verdict: string[];
  blockers: Fault[];
  /** The diff as a terminal shows it, without colour. */
  body: string[];
  link: string;
  command?: string;
}

export function commentLines({ title, verdict, blockers, body, link, command }: Comment): string[] {
  const blocked = blockers.flatMap(({ file, document, line, detail }) => {
    const place = line ? `${file ?? document}:${line}: ` : "";
    return wrap(safeLine(place + detail), 100).map((text, index) => (index === 0 ? text : `  ${text}`));
  });
  return [
    `### ${plainText(title)}`,
    "",
    ...verdict.map((line) => `- ${plainText(line)}`),
    "",
    ...codeBlock("text", blocked, ROOM.blockers),
    ...codeBlock("diff", body.map(markAtMargin), ROOM.diff),
    ...codeBlock("sh", command ? [safeLine(command)] : [], ROOM.command),
    `[Open it in Headgate](<${link}>)`,
  ];
}

/** Words that are more than letters and digits go into code. */
function plainText(line: string): string {
  return line.replace(/\S+/g, (word) => {
    if (/^\(?[\p{L}\p{N}',]+[):;.]*$/u.test(word)) return word;
    const ticks = fenceFor(word, 1);
    return ticks.length > 1 ? `${ticks} ${word} ${ticks}` : `\`${word}\``;
  });
}

function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** A diff block colours a line by its first character. */
function markAtMargin(line: string): string {
  const [, indent, mark = "", rest] = /^( *)([-+~±!]) (.*)$/s.exec(line) ?? [];
  if (!mark) return line;
  return `${DIFF_MARKS[mark]} ${indent}${mark === "!" ? "⚠ " : ""}${rest}`;
}

function codeBlock(language: string, lines: string[], room: number): string[] {
  let used = 0;
  const fitting = lines.filter((line) => {
    used += line.length + 1;
    return used <= room;
  });
  if (lines.length === 0) return [];
  const text = fitting.join("\n").trimEnd();
  const fence = fenceFor(text, 3);
  const cut = lines.length - fitting.length;
  return [fence + language, text, fence, "", ...(cut > 0 ? [`${formatCount(cut, "more line")} did not fit.`, ""] : [])];
}
