import type { Browser } from 'wxt/browser';
import { fromGateSchema } from '../../protocol/gate-messages';
import type { ToGate } from '../../protocol/gate-port';
import { LogError } from '../../store/log/log-error';
import { failureAnswer } from '../calls/refusals';
import type { Connection } from '../ports';

/** For a worker that could not open its database: refuses a call with the cause, and has the gate try afresh. */
export function refuseCalls(port: Browser.runtime.Port, fault: unknown): Connection {
  console.error(fault);
  let isOpen = true;
  return {
    receive(raw) {
      const { data: message } = fromGateSchema.safeParse(raw);
      if (!isOpen || !message || !('id' in message)) return;
      if (message.type === 'tools')
        return port.postMessage({ type: 'reply', id: message.id, value: null } satisfies ToGate);
      if (message.type === 'call') {
        const answer = failureAnswer(message.name, fault instanceof LogError ? fault : new LogError(fault));
        port.postMessage({ type: 'reply', id: message.id, value: { do: 'answer', answer } } satisfies ToGate);
      }
      port.disconnect();
      isOpen = false;
    },
    close() {},
  };
}
