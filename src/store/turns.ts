/** Gives a function that runs work one piece after another, whether or not the last one failed. Each key has its own line. */
export function createTurns() {
  const lines = new Map<string, Promise<unknown>>();

  return function inTurn<T>(work: () => Promise<T>, key = ''): Promise<T> {
    const result = (lines.get(key) ?? Promise.resolve()).then(work, work);
    const tidy = () => lines.get(key) === result && lines.delete(key);
    lines.set(key, result);
    result.then(tidy, tidy);
    return result;
  };
}
