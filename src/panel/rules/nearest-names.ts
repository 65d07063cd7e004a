const OFFERED = 5;

/** Case, spaces and punctuation are what people get wrong. */
const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The few names that come nearest to what was typed: those that hold all of it, then those that hold most words. */
export function nearestNames(names: string[], typed: string): string[] {
  const whole = bare(typed);
  const words = typed
    .split(/[^\p{L}\p{N}]+/u)
    .map(bare)
    .filter((word) => word.length > 2 && !/^(https?|www|com)$/.test(word));
  const scoreOf = (name: string) => {
    if (name === whole) return 1000;
    return name.includes(whole) ? 100 : words.filter((word) => name.includes(word.slice(0, 4))).length;
  };
  return [...new Set(names)]
    .map((name) => ({ name, score: scoreOf(bare(name)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, OFFERED)
    .map(({ name }) => name);
}
