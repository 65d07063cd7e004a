import type { Shelf } from './shelf';
import type { Tool } from './tool';
import type { WorkerLink } from './worker-link';

/** One batch is in flight at a time, so that a flood of registrations cannot keep the worker from other tabs. */
const BATCH = { tools: 50, characters: 256_000 };
const DELAY_MS = 10;

export type CatalogSync = ReturnType<typeof createCatalogSync>;

/** Keeps the worker's copy of this document's tools up to date. */
export function createCatalogSync(tools: ReadonlyMap<string, Tool>, link: WorkerLink, shelf: Shelf) {
  const dirty = new Set<string>();
  /** The text of each definition as the worker has it. */
  const sent = new Map<string, string>();
  let draining: Promise<void> | undefined;

  function send(names: Iterable<string>): Promise<unknown> | undefined {
    const put: string[] = [];
    const gone: string[] = [];
    let characters = 0;
    for (const name of names) {
      if (put.length >= BATCH.tools || characters >= BATCH.characters) break;
      dirty.delete(name);
      const text = tools.get(name)?.text;
      if (text === sent.get(name)) continue;
      if (text === undefined) {
        sent.delete(name);
        gone.push(name);
      } else {
        sent.set(name, text);
        put.push(text);
        characters += text.length;
      }
    }
    return put.length || gone.length ? link.askOnce({ type: 'tools', put, gone }).catch(() => {}) : undefined;
  }

  async function drain(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    // A tool that came and went is nothing to wake the worker for.
    if (tools.size || sent.size) link.tell();
    while (dirty.size && link.isOpen()) {
      // The agent waits for the list, and nothing waits for the analysis.
      await shelf.settled();
      // A form that is still being parsed would be pinned with half its fields.
      if (document.readyState === 'loading')
        for (const name of dirty) if (tools.get(name)?.definition.form) dirty.delete(name);
      await send(dirty);
    }
    dirty.clear();
    draining = undefined;
  }

  function changed(name: string): void {
    dirty.add(name);
    draining ??= drain();
  }

  function changedAll(): void {
    for (const name of tools.keys()) changed(name);
  }
  document.addEventListener('DOMContentLoaded', changedAll);

  return {
    changed,
    /** For a new connection. */
    restart(): void {
      sent.clear();
      changedAll();
    },
    /** Sends these ahead of the rest, so that the worker judges a call by the definition that will run. */
    sendNow(names: string[]): void {
      for (const name of names) send([name]);
    },
    isCurrent: (name: string) => sent.has(name) && sent.get(name) === tools.get(name)?.text,
    drained: () => draining,
  };
}
