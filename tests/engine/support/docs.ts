import { readFileSync } from "node:fs";

export const readDoc = (name: string) => readFileSync(new URL(`../../../docs/${name}`, import.meta.url), "utf8");

export const yamlBlocks = (markdown: string) =>
  [...markdown.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) => text);

/** The requests under a heading of docs/recipes.md, as the comment at the top of each block gives them. */
export function recipe(heading: string) {
  const section = readDoc("recipes.md")
    .split(/^## /m)
    .find((text) => text.startsWith(heading));
  if (!section) throw new Error(`docs/recipes.md has no "${heading}".`);
  return yamlBlocks(section).map((body) => {
    const [, method, path] = /^# (\w+) (\S+)/.exec(body);
    return { method, path, body };
  });
}
