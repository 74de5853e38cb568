import { showText } from "./print.ts";

/** A document in the form that `put` takes back. */
export async function showYaml(document: unknown): Promise<void> {
  const { stringify } = (await import("yaml")).default;
  showText(document, stringify(document, { lineWidth: 0 }));
}
