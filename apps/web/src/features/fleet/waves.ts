/** The percentages in text such as "5, 50, 100", or why they cannot be read. Empty text is one wave. */
export function readWaves(text: string): { waves: number[] } | { error: string } {
  const words = text.split(/[\s,;%]+/).filter(Boolean);
  const waves = words.map(Number);
  if (waves.some((share, index) => !/^[\d.]+$/.test(words[index] ?? "") || !(share > 0 && share <= 100))) {
    return { error: "Waves are percentages up to 100, such as 5, 50, 100." };
  }
  if (waves.some((share, index) => share <= (waves[index - 1] ?? 0))) {
    return { error: "Waves are cumulative, so each is larger than the one before: 5, 50, 100." };
  }
  return { waves };
}

/** How many of `count` tenants each wave takes. The last one takes the rest. */
export function waveSizes(count: number, waves: readonly number[]): number[] {
  const ends = [...waves, 100].map((share) => Math.ceil((count * share) / 100));
  return ends.map((end, index) => end - (ends[index - 1] ?? 0)).filter((size) => size > 0);
}
