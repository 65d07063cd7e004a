// Which collector gets the log: the admin's, else the person's. In incognito, none.
import { browser } from 'wxt/browser';
import { type Forwarder, openForwarder } from '../log/forward/forwarder';
import type { Log } from '../log/store/writer';
import type { Assertion } from '../protocol/assertion';
import { type Collector, collectorOf, type ForwardingView } from '../protocol/forwarding';
import type { Database } from '../store/database';
import { puttingSetting } from '../store/settings';
import { createTurns } from '../store/turns';
import { CommandError, type Handlers } from './commands';
import type { Core } from './core';

export const FORWARD_ALARM = 'forward';

/** The names of two stored settings: the person's collector, and the one that the log has last told of. */
const [OWN, LOGGED] = ['collector', 'forwarding'];

export type Forwarding = Pick<Forwarder, 'sent' | 'flush'> & {
  handlers: Handlers<'set_collector' | 'retry_forwarding'>;
  /** For a worker's start, and for each change of the managed policy. */
  followPolicy(): void;
  view(): ForwardingView | undefined;
};

/** What the log says of a collector. Its path and headers may hold a credential. */
function loggedOf(collector: Collector | undefined, by: 'admin' | 'person') {
  return collector
    ? { origin: new URL(collector.url).origin, inputs: collector.inputs, results: collector.results, by }
    : null;
}

export async function openForwarding(db: Database, log: Log, core: () => Core): Promise<Forwarding> {
  const isIncognito = browser.extension.inIncognitoContext;
  const inTurn = createTurns();
  const managed = () => core().rulebook.team().collector;
  const changed = () => void core().changes.dispatchEvent(new Event('state'));
  let own: Collector | undefined;
  /** Events are logged before the other parts of a worker are open. */
  let isStarted = false;
  const opening = openForwarder({
    ...{ db, log, changed },
    now: () => Date.now(),
    collector: () =>
      isIncognito || !isStarted ? undefined : (managed() ?? (core().rulebook.team().error ? undefined : own)),
    labels: () => core().rulebook.team().labels,
    settled: () => core().upkeep.settled(),
    wakeAt: (when) => void browser.alarms.create(FORWARD_ALARM, { when }),
  });
  const [forwarder, rows] = await Promise.all([opening, db.settings.bulkGet([OWN, LOGGED])]);
  own = rows[0]?.value as Collector | undefined;
  let logged = JSON.stringify(rows[1]?.value ?? null);

  async function logChange(next: Collector | undefined, assertion?: Assertion): Promise<void> {
    const value = managed() ? loggedOf(managed(), 'admin') : loggedOf(next, 'person');
    if (next === own && JSON.stringify(value) === logged) return;
    const writes = [puttingSetting(OWN, next), puttingSetting(LOGGED, value)];
    const write = (transaction: IDBTransaction) => {
      for (const each of writes) each.write(transaction);
    };
    const alongside = { tables: ['settings'], write };
    await log.append({ kind: 'setting', name: LOGGED, value, assertion }, { durable: true, alongside });
    [own, logged] = [next, JSON.stringify(value)];
    changed();
  }

  const handlers: Forwarding['handlers'] = {
    async set_collector({ form }, confirm) {
      if (isIncognito) throw new CommandError('incognito', 'Nothing is forwarded from incognito.');
      if (managed()) throw new CommandError('managed', 'Your administrator has set the collector.');
      const next = form ? collectorOf(form) : undefined;
      if (typeof next === 'string') throw new CommandError('bad_collector', next);
      // The log keeps an assertion's subjects, so they must not be a digest of the credential.
      const assertion = await confirm([JSON.stringify(loggedOf(next, 'person'))]);
      await inTurn(() => logChange(next, assertion));
      forwarder.retry();
    },
    retry_forwarding: () => void forwarder.retry(),
  };

  return {
    handlers,
    sent: forwarder.sent,
    flush: forwarder.flush,
    followPolicy(): void {
      if (isIncognito) return;
      isStarted = true;
      inTurn(() => logChange(own)).catch(console.error);
      forwarder.replan();
    },
    view(): ForwardingView | undefined {
      const view = forwarder.view();
      return view && { ...view, isManaged: !!managed() };
    },
  };
}
