/** Makes a value at its first use. A call may be waiting while a worker runs all that its modules make as they load. */
export function once<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
