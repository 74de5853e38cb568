/** Cache. Key: the version's text. A plan compares versions for each field of each resource. */
const parsed = new Map<string, number>();

function rank(version: string): number {
  let value = parsed.get(version);
  if (value === undefined) {
    const [major = 0, minor = 0, patch = 0] = version.match(/\d+/g)?.map(Number) ?? [];
    value = major * 1e6 + minor * 1e3 + patch;
    parsed.set(version, value);
  }
  return value;
}

/** Whether a server of `version` is `least` or newer. */
export function atLeast(version: string, least: string): boolean {
  return rank(version) >= rank(least);
}
