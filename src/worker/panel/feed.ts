import { cardOf, isShown, type Request } from '../../calls/call';
import { requestsIn } from '../../calls/state';
import type { AgentView } from '../../protocol/agents';
import { PANEL_PROTOCOL, type PanelState, type ToPanel } from '../../protocol/panel-state';
import type { Core } from '../core';
import { faultOf } from '../guard/guard';
import { needsPasskey } from './approval-handlers';
import { tabView } from './tab-view';

export type Topic = 'state' | 'cards' | 'tab' | 'log';

/** Changes that come in bursts are sent together. */
const DELAY_MS: Record<Topic, number> = { cards: 0, state: 20, tab: 100, log: 100 };

const viewOf = ({ name, origins, pairedAt, lastUsedAt }: AgentView): AgentView => ({
  name,
  origins,
  pairedAt,
  lastUsedAt,
});

function stateOf(core: Core): PanelState {
  const { calls, sites, passkey, rulebook, guard, preferences, holds, agents, forwarding } = core;
  const enrolment = passkey.enrolment();
  const { managed } = rulebook.policy();
  const { labels, leastDays, isLogLocked, isPasskeyRequired } = rulebook.team();
  return {
    protocol: PANEL_PROTOCOL,
    grants: [...calls.state().grants.values()].map(
      ({ profile: _profile, tab: _tab, secretPaths: _paths, ...view }) => view,
    ),
    trusts: [...calls.state().trusts.values()],
    agents: agents.all().map(viewOf),
    pairings: agents.pairings().map(({ id, name, code, expiresAt }) => {
      const paired = agents.named(name);
      return { id, name, code, expiresAt, replaces: paired && viewOf(paired) };
    }),
    agentPolicy: agents.policy(),
    hasHost: agents.hasHost,
    hasSiteAccess: guard.access.isOn(),
    forwarding: forwarding.view(),
    preferences: preferences.current(),
    holds: holds.views(),
    neverHeld: sites.neverHeld(),
    isHoldRequired: holds.isRequired(),
    pauses: managed ? [] : sites.pauses(),
    passkey: enrolment && {
      credentialId: enrolment.passkey.credentialId,
      enrolledAt: enrolment.enrolledAt,
      everyApproval: enrolment.everyApproval,
    },
    managed: !!managed,
    labels,
    locks: { leastDays, isLogLocked, isPasskeyRequired },
    fault: faultOf(core),
  };
}

export type Feed = ReturnType<typeof createFeed>;

/** Keeps one open panel up to date. */
export function createFeed(core: Core, post: (message: ToPanel) => void, head: () => number) {
  const due = new Set<Topic>();
  let sent = new WeakSet<Request>();
  let tabId: number | undefined;

  async function sendTab(): Promise<void> {
    const tab = tabId === undefined ? undefined : await tabView(core, tabId);
    if (!tab || tab.tabId !== tabId) return;
    post({ type: 'tab', tab });
    core.guard.lookOnce(tab.tabId);
  }

  function send(topic: Topic): void {
    due.delete(topic);
    if (topic === 'state') post({ type: 'state', state: stateOf(core) });
    if (topic === 'log') post({ type: 'log', head: head() });
    if (topic === 'tab') sendTab().catch(console.error);
    if (topic !== 'cards') return;
    const requests = requestsIn(core.calls.state()).filter(isShown);
    const ids = requests.map(({ id }) => id);
    const changed = requests.filter((request) => !sent.has(request));
    for (const request of changed) sent.add(request);
    const cards = changed.map((request) => ({
      ...cardOf(request, core.calls.state().pictures.get(request.seq)),
      needsPasskey: needsPasskey(core, request),
    }));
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
    watch(id: number): Promise<void> {
      tabId = id;
      core.guard.look(id);
      return sendTab();
    },
    isWatching: (id: number) => tabId === id,
  };
}
