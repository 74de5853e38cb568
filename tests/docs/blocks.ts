import { readFileSync } from "node:fs";

export const readPage = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

export function blocksOf(path: string, language: string): string[] {
  return [...readPage(path).matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, found, text]) =>
    found === language ? text : [],
  );
}

/** The YAML blocks whose first line names a file. */
export function filesOf(path: string): Record<string, string> {
  const named = blocksOf(path, "yaml").map((text) => [/^# (\S+\.yaml)\n/.exec(text)?.[1], text]);
  return Object.fromEntries(named.filter(([name]) => name));
}
