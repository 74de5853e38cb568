/** A route's `validateSearch`, for parameters that are all optional text. */
export function textParams<Key extends string>(...keys: Key[]) {
  return (search: Record<string, unknown>) =>
    Object.fromEntries(keys.filter((key) => search[key]).map((key) => [key, String(search[key])])) as Partial<
      Record<Key, string>
    >;
}

/** A test for whether every word of `query` is in one of some texts, in any case. */
export function matcher(query = ""): (...texts: string[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
}
