import { isWaiting } from '../../calls/call';
import { requestsIn } from '../../calls/state';
import { digestOfText } from '../../protocol/digest';
import { isDeniedNow } from '../calls/assess';
import type { Core } from '../core';
import { wakeAllGates } from '../injection';
import { judgeTools, sendListing } from './listing';

/** Keeps waiting requests, and what every gate lists, in step with the rules, the site switches and the requests. */
export function followRules(core: Core): void {
  const { calls, documents, rulebook, sites } = core;

  function stamp(): string {
    const { own, managed } = rulebook.policy();
    return digestOfText(`${own.version} ${managed?.version} ${sites.stamp()}`);
  }

  function sendListings(): void {
    for (const gate of documents.gates()) sendListing(core, gate);
  }

  async function apply(): Promise<void> {
    const under = stamp();
    calls.tell((state, now) => {
      const denied = requestsIn(state).filter(
        (request) => isWaiting(request) && isDeniedNow(core, state, now, request),
      );
      return { type: 'rules_changed', denied: denied.map(({ seq }) => seq) };
    });
    sendListings();
    for (const gate of documents.gates()) documents.changed(gate);
    const judged = documents.all().map((document) => judgeTools(core, document, [...document.tools.keys()]));
    await Promise.all([...judged, wakeAllGates()]);
    if (under === stamp()) calls.tell({ type: 'relisted', under });
  }

  const changed = () => void apply().catch(console.error);
  rulebook.onChange(changed);
  core.changes.addEventListener('sites', changed);
  calls.onRequestChange(sendListings);
  // The last worker may have stopped between a change and telling every gate of it.
  if (calls.state().listedUnder !== stamp()) changed();
}
