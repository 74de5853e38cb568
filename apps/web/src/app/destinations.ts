import type { Destination, Navigation } from "../lib/navigation.ts";

const features = Object.values(
  import.meta.glob<Navigation>("../features/*/navigation.ts", { eager: true, import: "navigation" }),
);

function collect(key: keyof Navigation): Destination[] {
  return features.flatMap((feature) => feature[key] ?? []).sort((a, b) => a.order - b.order);
}

export const pages = collect("pages");
export const tenantTabs = collect("tenantTabs");
export const commands = collect("commands");

/** The entry that matches the longest start of `pathname`. */
export function currentOf(entries: Destination[], pathname: string, slug = ""): Destination | undefined {
  const matches = entries.flatMap((entry) =>
    [entry.to, ...(entry.covers ?? [])]
      .map((path) => ({ entry, path: path.replace("$slug", slug) }))
      .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`)),
  );
  return matches.sort((a, b) => b.path.length - a.path.length)[0]?.entry;
}
