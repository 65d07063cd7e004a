import type { GateDocument } from './documents';

const CONFIRM_MS = 100;

/** Answers a gate's questions. A message costs more than the rest of a call, so what nobody waits for shares one. */
export function createReplies(document: GateDocument) {
  let confirmed: number[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function send(id: number, value: unknown): void {
    clearTimeout(timer);
    timer = undefined;
    document.send({ type: 'reply', id, value: value ?? null, confirmed });
    confirmed = [];
  }

  return {
    reply: (id: number) => (value: unknown) => send(id, value),
    /** Tells the gate, with the next reply or soon, that it need not say this again. */
    confirm: (id: number) => () => {
      confirmed.push(id);
      timer ??= setTimeout(() => send(id, null), CONFIRM_MS);
    },
  };
}
