import type { Browser } from 'wxt/browser';
import { LogError } from '../../log/store/log-error';
import { fromGateSchema } from '../../protocol/gate-messages';
import type { ToGate } from '../../protocol/gate-port';
import { failureAnswer } from '../calls/refusal-log';
import type { Connection } from '../ports';
import { addFormScript } from './form-script';
import { identify } from './identity';

/** For a worker that could not open its database: refuses a call with the cause, and has the gate try afresh. */
export function refuseCalls(port: Browser.runtime.Port, fault: unknown): Connection {
  console.error(fault);
  let isOpen = true;
  return {
    receive(raw) {
      const { data: message } = fromGateSchema.safeParse(raw);
      if (!isOpen || !message || !('id' in message) || message.id === undefined) return;
      if (message.type === 'tools' || message.type === 'hello')
        return port.postMessage({ type: 'reply', id: message.id, value: null } satisfies ToGate);
      const identity = message.type === 'form_script' && identify(port.sender);
      if (identity) {
        const reply: ToGate = { type: 'reply', id: message.id, value: null };
        return void addFormScript(identity).then(() => isOpen && port.postMessage(reply));
      }
      if (message.type === 'result' || message.type === 'undone')
        return port.postMessage({ type: 'reply', id: message.id, value: false } satisfies ToGate);
      if (message.type === 'calls') {
        const answer = failureAnswer(
          message.steps[0]?.name ?? '',
          fault instanceof LogError ? fault : new LogError(fault),
        );
        port.postMessage({ type: 'reply', id: message.id, value: { do: 'answer', answer } } satisfies ToGate);
      }
      port.disconnect();
      isOpen = false;
    },
    close() {
      isOpen = false;
    },
  };
}
