// What the worker has told the panel. Each is `undefined` until its first message. Only `connection.ts` writes them.
import { computed, signal } from '@preact/signals';
import type { Card } from '../../protocol/card';
import type { PanelState, TabView } from '../../protocol/panel-state';

export const panelState = signal<PanelState>();

/** Open requests and receipts, oldest first. */
export const cards = signal<Card[]>();
export const waitingCards = computed(() => cards.value?.filter((card) => card.state.phase === 'pending') ?? []);

/** Requests and pairings that wait for the person. */
export const waitingCount = computed(() => waitingCards.value.length + (panelState.value?.pairings.length ?? 0));

/** The active tab of this window. */
export const activeTab = signal<TabView>();

/** A new object whenever the log or the rulesets have grown: read it to know when to query the database again. */
export const log = signal<{ head: number }>();

/** Several tries in a row have not reached the worker. */
export const unreachable = signal(false);

/** The worker is of another build than this page. */
export const isWorkerOutdated = signal(false);
