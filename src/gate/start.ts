import { API_EVENT, pair } from '../page/pairing';
import type { Wake } from '../protocol/gate-port';
import { GATE_MARK } from '../protocol/guard-status';
import { createGate } from './gate';
import { watchInput } from './hold/hold';
import { asContext, type ModelContext, ownContext } from './model-context';
import { openPageLine, type PageLine } from './page-line';
import { claimDocument } from './unguarded';
import { onWorkerMessage } from './worker-link';

/** Until a page turns out to have WebMCP, this only listens: nothing is built, and the worker stays asleep. */
export function startGate(): void {
  // A `data:` frame can have no tools, but it is part of a page that may be held.
  if (!isSecureContext && location.protocol === 'data:') onWorkerMessage(watchInput(), () => {});
  if (!isSecureContext || !claimDocument()) return;
  let gate: ReturnType<typeof createGate> | undefined;
  let paired: PageLine | undefined;
  const takeHold = watchInput();

  pair((line) => {
    Reflect.set(document, GATE_MARK, true);
    let handedOver: ModelContext | undefined;
    line.addEventListener(API_EVENT, (event) => {
      handedOver = asContext((event as MouseEvent).relatedTarget);
    });
    const page = openPageLine(line, (message) => {
      gate ??= createGate(page);
      if (message.type === 'api') gate.useApi(ownContext() ?? handedOver, message.late);
      else gate.fromPage(message);
    });
    paired = page;
  });

  onWorkerMessage(takeHold, (wake: Wake) => {
    // No page script has come: the worker put this gate into a document that is older than the extension.
    if (!paired) {
      gate ??= createGate();
      gate.useApi(ownContext(), true);
      if (wake === 'own_context') gate.fromPage({ type: 'apis', isUnwrapped: true, unknown: [] });
    }
    paired?.send({ type: 'search' });
    if (gate) gate.wake(wake === 'connect');
    // A page without WebMCP can still be where an approved form landed.
    else if (wake === 'connect') createGate().wake(true);
  });
}
