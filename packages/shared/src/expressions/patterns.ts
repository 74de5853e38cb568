import { RE2JS } from "@bufbuild/re2";

const CACHED_PATTERNS = 200;

/** Cache. Key: the pattern. CEL's own `matches` would compile it for every text. */
const patterns = new Map<string, RE2JS>();

/** Throws if it is no regular expression. */
export function compilePattern(pattern: string): RE2JS {
  const compiled = patterns.get(pattern) ?? RE2JS.compile(pattern);
  if (patterns.size >= CACHED_PATTERNS) patterns.clear();
  patterns.set(pattern, compiled);
  return compiled;
}
