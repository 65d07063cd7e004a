import { DOMException, isAborted, onAbort, Promise, reasonOf, TypeError, table } from './builtins';
import type { Channel } from './channel';
import type { Registration } from './model-context';

type Entry = Registration & {
  pending?: { resolve(value: undefined): void; reject(error: unknown): void };
  follower?: AbortSignal;
};

export type Registry = ReturnType<typeof createRegistry>;

/** Keeps the site's callbacks, by a number that the gate uses for them. */
export function createRegistry(channel: Channel) {
  const entries = table<Entry>();
  const numbers = table<number>();
  let count = 0;

  function forget(tool: number): void {
    const entry = entries[tool];
    if (entry && numbers[entry.name] === tool) delete numbers[entry.name];
    delete entries[tool];
  }

  function withdrawIfAborted(tool: number): void {
    const entry = entries[tool];
    if (!entry?.signal || !isAborted(entry.signal)) return;
    // One that is pending stays for the gate's answer: it may have failed before it was aborted.
    if (!entry.pending) forget(tool);
    channel.send({ type: 'unregister', tool });
  }

  return {
    get: (tool: number): Registration | undefined => entries[tool],

    register(entry: Entry): Promise<undefined> {
      // A site's own abort listener runs before ours, and may register the name again.
      withdrawIfAborted(numbers[entry.name] ?? 0);
      const tool = ++count;
      const aborted = !!entry.signal && isAborted(entry.signal);
      entries[tool] = entry;
      numbers[entry.name] ??= tool;
      if (entry.signal && !aborted) entry.follower = onAbort(entry.signal, () => withdrawIfAborted(tool));
      return new Promise((resolve, reject) => {
        entry.pending = { resolve, reject };
        channel.send({ type: 'register', tool, json: entry.definition, aborted });
      });
    },

    registered(tool: number, error?: { name: string; message: string }): void {
      const entry = entries[tool];
      if (!entry?.pending) return;
      const { resolve, reject } = entry.pending;
      entry.pending = undefined;
      const aborted = entry.signal && isAborted(entry.signal) && entry.signal;
      if (error || aborted) forget(tool);
      else numbers[entry.name] = tool;
      if (error && error.name !== 'AbortError') {
        reject(error.name === 'TypeError' ? new TypeError(error.message) : new DOMException(error.message, error.name));
      } else if (aborted) reject(reasonOf(aborted));
      else resolve(undefined);
    },
  };
}
