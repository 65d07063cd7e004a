export const pause = (ms?: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** What `work` gives, or nothing if it fails or takes longer. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const { promise, resolve } = Promise.withResolvers<T | undefined>();
  const limit = setTimeout(resolve, ms);
  work.then(resolve, () => resolve(undefined));
  return promise.finally(() => clearTimeout(limit));
}
