import type { Alongside } from '../log/store/commit';

/** The write of a setting, for the transaction of the event that records it. */
export function puttingSetting(name: string, value: unknown): Alongside {
  return {
    tables: ['settings'],
    write: (transaction) => transaction.objectStore('settings').put({ name, value }),
  };
}

export function deletingSettings(names: string[]): Alongside {
  return {
    tables: ['settings'],
    write(transaction) {
      for (const name of names) transaction.objectStore('settings').delete(name);
    },
  };
}
