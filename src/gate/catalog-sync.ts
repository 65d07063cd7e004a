import { parsed } from './parsed';
import type { Tool } from './tool';
import type { ToolList } from './tool-list';
import type { WorkerLink } from './worker-link';

/** A change goes in parts, so that a flood of registrations cannot keep the worker from other tabs. */
const PART = { tools: 50, characters: 256_000 };
const DELAY_MS = 10;

const delay = () => new Promise((resolve) => setTimeout(resolve, DELAY_MS));

export type CatalogSync = ReturnType<typeof createCatalogSync>;

function inParts(texts: string[]): string[][] {
  const parts: string[][] = [[]];
  let characters = 0;
  for (const text of texts) {
    if (parts.at(-1)?.length === PART.tools || characters >= PART.characters) {
      parts.push([]);
      characters = 0;
    }
    parts.at(-1)?.push(text);
    characters += text.length;
  }
  return parts;
}

/** Keeps the worker's copy of this document's tools up to date. Each change takes it from one whole catalog to the next. */
export function createCatalogSync(tools: ReadonlyMap<string, Tool>, link: WorkerLink, toolList: ToolList) {
  const dirty = new Set<string>();
  /** The text of each definition as the worker has it. */
  const sent = new Map<string, string>();
  /** Forms that were called before the document was parsed. */
  const called = new Set<string>();
  /** The worker's name for `sent`, once it has dealt with all of it. */
  let digest: string | undefined;
  let isFresh = true;
  let latest: Promise<unknown> | undefined;
  let isDraining = false;
  /** Settles once the worker has said what to list of all that it was sent, which may be long before it has judged it. */
  let listed: Promise<unknown> | undefined;
  let nextDecision: Promise<unknown> | undefined;

  /** A form that is still being parsed would be pinned with half its fields. */
  const isUnfinished = (name: string) =>
    document.readyState === 'loading' && !!tools.get(name)?.definition.form && !called.has(name);

  const due = () => [...dirty].filter((name) => !isUnfinished(name) && tools.get(name)?.text !== sent.get(name));

  /** Sends what has changed, on a port that is open. Settles once the worker has judged all that was sent. */
  function flush(calledNow: string[] = []): Promise<unknown> | undefined {
    if (document.readyState === 'loading') for (const name of calledNow) called.add(name);
    const names = due();
    for (const name of dirty) if (!isUnfinished(name)) dirty.delete(name);
    if (!names.length && !isFresh) return latest;
    const gone = names.filter((name) => !tools.has(name));
    for (const name of names) {
      const text = tools.get(name)?.text;
      if (text === undefined) sent.delete(name);
      else sent.set(name, text);
    }
    const parts = inParts(names.flatMap((name) => sent.get(name) ?? []));
    for (const put of parts.slice(0, -1)) {
      link.tell({ type: 'tools', fresh: isFresh, put, gone: [] });
      isFresh = false;
    }
    const put = parts.at(-1) ?? [];
    let onListed = () => {};
    const sending = link.askOnce<string | null>({ type: 'tools', fresh: isFresh, put, gone }, 0, () => onListed());
    const before = listed;
    listed = new Promise((resolve, reject) => {
      onListed = () => resolve(before);
      sending.then(onListed, reject);
    });
    listed.catch(() => {});
    [isFresh, digest, latest] = [false, undefined, sending];
    sending.then(
      (given) => {
        if (latest === sending) digest = given ?? undefined;
      },
      () => {},
    );
    return sending;
  }

  async function drain(): Promise<void> {
    isDraining = true;
    await delay();
    // The agent waits for the list, and nothing waits for the analysis.
    const send = () => Promise.resolve(toolList.settled()).then(() => link.withRetries(() => flush()));
    try {
      // A tool that came and went is nothing to wake the worker for.
      while (due().length || (isFresh && link.isOpen())) {
        link.tell();
        await send();
      }
    } catch {
      // The next connection starts with all that matters.
    }
    isDraining = false;
  }

  async function decide(): Promise<void> {
    await Promise.allSettled([listed, delay()]);
    nextDecision = undefined;
    const send = () => {
      flush();
      return listed;
    };
    if (due().length || link.isOpen()) await link.withRetries(send).catch(() => {});
    await toolList.settled();
  }

  /** Settles once the list shows this tool as the rules want it, or the worker has failed to say. */
  async function decided(name: string): Promise<void> {
    if (isUnfinished(name)) await parsed();
    nextDecision ??= decide();
    await nextDecision;
  }

  function changed(name: string): void {
    dirty.add(name);
    if (!isDraining) drain();
  }

  function forgetSent(): void {
    sent.clear();
    isFresh = true;
    for (const name of tools.keys()) dirty.add(name);
  }

  document.addEventListener('DOMContentLoaded', () => dirty.size && !isDraining && drain());

  return {
    changed,
    decided,
    flush,
    digest: () => digest,
    /** For a new connection. With a digest in the greeting, the worker needs only what has changed since. */
    restart(): void {
      latest = listed = undefined;
      if (!digest) forgetSent();
      if (!isDraining) flush();
    },
    sendWhole(): void {
      forgetSent();
      flush();
    },
    isCurrent: (name: string) => sent.has(name) && sent.get(name) === tools.get(name)?.text,
  };
}
