import type { Alongside } from './log/commit';

/** The write of a setting, for the transaction of the event that records it. */
export function puttingSetting(name: string, value: unknown): Alongside {
  return {
    tables: ['settings'],
    write: (transaction) => transaction.objectStore('settings').put({ name, value }),
  };
}
