import { cardOf, type Request } from '../../approvals/request';
import type { PanelState, ToPanel } from '../../protocol/panel-state';
import type { Core } from '../core';
import { needsPasskey } from './approval-handlers';
import { tabView } from './tab-view';

export type Topic = 'state' | 'cards' | 'tab' | 'log';

/** Changes that come in bursts are sent together. */
const DELAY_MS: Record<Topic, number> = { cards: 0, state: 20, tab: 100, log: 100 };

function stateOf({ grants, sites, passkey, rulebook, fault }: Core): PanelState {
  const enrolment = passkey.enrolment();
  const { managed } = rulebook.policy();
  return {
    grants: grants.views(),
    pauses: managed ? [] : sites.pauses(),
    passkey: enrolment && {
      credentialId: enrolment.passkey.credentialId,
      enrolledAt: enrolment.enrolledAt,
      everyApproval: enrolment.everyApproval,
    },
    managed: !!managed,
    fault: managed && 'error' in managed ? 'managed_policy' : fault(),
  };
}

export type Feed = ReturnType<typeof createFeed>;

/** Keeps one open panel up to date. */
export function createFeed(core: Core, post: (message: ToPanel) => void, head: () => number) {
  const due = new Set<Topic>();
  let sent = new WeakSet<Request>();
  let tabId: number | undefined;

  function send(topic: Topic): void {
    due.delete(topic);
    if (topic === 'state') post({ type: 'state', state: stateOf(core) });
    if (topic === 'log') post({ type: 'log', head: head() });
    if (topic === 'tab' && tabId !== undefined) post({ type: 'tab', tab: tabView(core, tabId) });
    if (topic !== 'cards') return;
    const requests = core.book.all().filter(({ internals }) => !internals.quiet);
    const ids = requests.map(({ id }) => id);
    const changed = requests.filter((request) => !sent.has(request));
    for (const request of changed) sent.add(request);
    const cards = changed.map((request) => ({ ...cardOf(request), needsPasskey: needsPasskey(core, request) }));
    // A message holds 64 MB at most, and a card may hold a result of 8 MB.
    do post({ type: 'cards', ids, changed: cards.splice(0, 5) });
    while (cards.length);
  }

  return {
    send,
    changed(topic: Topic): void {
      if (due.has(topic)) return;
      due.add(topic);
      setTimeout(() => send(topic), DELAY_MS[topic]);
    },
    /** For when the rules or the passkey change what a card says. */
    resendCards(): void {
      sent = new WeakSet();
      send('cards');
    },
    watch(id: number): void {
      tabId = id;
      send('tab');
    },
    isWatching: (id: number) => tabId === id,
  };
}
