import { API_EVENT, pair } from '../page/pairing';
import type { Wake } from '../protocol/gate-port';
import { createGate } from './gate';
import { asContext, type ModelContext, ownContext } from './model-context';
import { openPageLine } from './page-line';
import { claimDocument } from './unguarded';
import { onWake } from './worker-link';

/** Until a page turns out to have WebMCP, this only listens: nothing is built, and the worker stays asleep. */
export function startGate(): void {
  if (!isSecureContext || !claimDocument()) return;
  let gate: ReturnType<typeof createGate> | undefined;
  let paired = false;

  pair((line) => {
    paired = true;
    let handedOver: ModelContext | undefined;
    line.addEventListener(API_EVENT, (event) => {
      handedOver = asContext((event as MouseEvent).relatedTarget);
    });
    const page = openPageLine(line, (message) => {
      gate ??= createGate(page);
      if (message.type === 'api') gate.useApi(ownContext() ?? handedOver, message.late);
      else gate.fromPage(message);
    });
  });

  onWake((wake: Wake) => {
    // No page script has come: the worker put this gate into a document that is older than the extension.
    if (!paired) {
      gate ??= createGate();
      gate.useApi(ownContext(), true);
    }
    if (gate) gate.wake(wake === 'connect');
    // A page without WebMCP can still be where an approved form landed.
    else if (wake === 'connect') createGate().wake(true);
  });
}
