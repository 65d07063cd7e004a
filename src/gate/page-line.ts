import { TO_GATE, TO_PAGE } from '../page/pairing';
import type { FromPage, PageTask, ToPage } from '../protocol/page-messages';
import type { Returned } from '../protocol/report';

export type PageLine = ReturnType<typeof openPageLine>;

function isReturned(value: Returned | undefined): value is Returned {
  if (value?.kind === 'threw') return typeof value.name === 'string' && typeof value.message === 'string';
  return (
    value?.kind === 'undefined' ||
    ((value?.kind === 'json' || value?.kind === 'text') && typeof value.text === 'string')
  );
}

/**
 * The gate's end of the line to the page script. A page that got hold of the line could say only what it can
 * already do through `document.modelContext`, and hear only inputs that were let through to it.
 */
export function openPageLine(line: EventTarget, handle: (message: Exclude<FromPage, { type: 'done' }>) => void) {
  const waiting = new Map<number, (returned: Returned) => void>();
  let count = 0;

  line.addEventListener(TO_GATE, (event) => {
    const message: FromPage = JSON.parse((event as CustomEvent).detail);
    if (message.type !== 'done') return handle(message);
    const { id, returned } = message;
    waiting.get(id)?.(isReturned(returned) ? returned : { kind: 'threw', name: 'Error', message: 'Unreadable result' });
    waiting.delete(id);
  });

  function send(message: ToPage): void {
    line.dispatchEvent(new CustomEvent(TO_PAGE, { detail: JSON.stringify(message) }));
  }

  function start(task: PageTask, signal?: AbortSignal): { id: number; done: Promise<Returned> } {
    const id = ++count;
    const done = new Promise<Returned>((resolve) => waiting.set(id, resolve));
    send({ type: 'task', id, task });
    const abort = () => send({ type: 'abort', id, now: task.do === 'list' || undefined });
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort);
    return { id, done };
  }

  return { send, start };
}
