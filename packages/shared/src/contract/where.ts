// A fleet plan's `where` that only lists tenants. It is read without CEL, so it may be of any length.

export const whereAmong = (slugs: string[]) => `tenant.slug in ${JSON.stringify([...new Set(slugs)])}`;

/** Undefined for any other expression. */
export function slugsAmong(where: string): string[] | undefined {
  const items = /^tenant\.slug in \[(.*)\]$/.exec(where)?.[1]?.split(",");
  return items?.every((item) => /^"[\w-]+"$/.test(item)) ? items.map((item) => item.slice(1, -1)) : undefined;
}

/** For a heading, where hundreds of slugs would not fit. */
export function shortWhere(where: string): string {
  return where.replace(/tenant\.slug in \[[\w",-]*\]/g, (list) => {
    const slugs = slugsAmong(list) ?? [];
    return slugs.length > 5 ? `${whereAmong(slugs.slice(0, 5)).slice(0, -1)}, and ${slugs.length - 5} more]` : list;
  });
}
