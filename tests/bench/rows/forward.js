import { setTimeout as sleep } from 'node:timers/promises';
import { startCollector } from '../../unit/log/collector.js';
import { decision, outcome } from '../../unit/log/drafts.js';
import { HATCHWAY, withArms } from '../support/arm.js';
import { MB } from '../support/long-log.js';
import { atMost, printTable, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { openShop, timeSearch } from '../support/shop.js';
import { importSource } from '../support/source.js';

const { EMPTY_HEAD, link } = await importSource('src/log/format/chain.ts');

const formFor = ({ address }) => ({ address, headers: '', inputs: true, results: true });

/** Made-up calls and their outcomes, chained after `head`. */
export function eventsAfter(head, count) {
  const events = [];
  for (let n = 0; n < count; n++) {
    const last = events.at(-1) ?? head;
    const draft = n % 2 ? outcome(last.seq, { result: { found: n } }) : decision({ input: { query: `lamp ${n}` } });
    events.push(link(last, draft, Date.now()));
  }
  return events;
}

/** It keeps nothing, and only counts. */
async function countingCollector() {
  const collector = await startCollector();
  collector.answer = (body) => {
    collector.through = Number(/through\\":(\d+)/.exec(body)[1]);
    collector.requests.length = collector.lines.length = 0;
  };
  return collector;
}

export const forward = {
  title: 'An allowed call while the log is forwarded',
  async measure({ sites, quick }) {
    const collector = await countingCollector();
    const arms = [HATCHWAY, { ...HATCHWAY, name: 'forwarding' }];
    return withArms(arms, async ([plain, forwarding]) => {
      await plain.inPanel(() => {});
      await forwarding.inPanel(({ command }) => command({ type: 'set_collector', form: formFor(collector) }));
      const cases = [];
      for (const arm of [plain, forwarding]) {
        const tab = await openShop(arm, sites);
        cases.push({ name: arm.name, arm, sample: () => timeSearch(tab) });
      }
      const times = await takeTurns(cases, quick ? { rounds: 4, burst: 25 } : { rounds: 40, burst: 50, warmUp: 300 });
      if (!quick && !collector.through) throw new Error('Nothing was forwarded.');
      printTimes('', times, [times[0]]);
      return [atMost('forwarded call, × a plain one', times[1].median / times[0].median, 1.05)];
    }).finally(collector.close);
  },
};

/** Runs in the worker, past its writer. */
function storeEvents(events) {
  return new Promise((resolve) => {
    indexedDB.open('hatchway').onsuccess = ({ target: { result: db } }) => {
      const transaction = db.transaction('events', 'readwrite');
      for (const event of events) transaction.objectStore('events').put(event);
      transaction.oncomplete = () => resolve(db.close());
    };
  });
}

async function heapOf(session) {
  await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize / MB;
}

export const backlog = {
  title: 'A backlog of 100,000 events drains',
  async measure({ sites, quick }) {
    const [collector, size] = [await countingCollector(), quick ? 10_000 : 100_000];
    return withArms([HATCHWAY], async ([arm]) => {
      await arm.inWorker(async (session) => {
        for (let head = EMPTY_HEAD; head.seq < size; ) {
          const events = eventsAfter(head, 2000);
          await session.send('Runtime.evaluate', {
            expression: `(${storeEvents})(${JSON.stringify(events)})`,
            awaitPromise: true,
          });
          head = events.at(-1);
        }
      });
      // The next worker reads the head anew.
      await arm.stopWorker();
      await openShop(arm, sites);
      await arm.inPanel(({ command }) => command({ type: 'set_collector', form: formFor(collector) }));
      const [start, readings] = [performance.now(), []];
      for (const share of [0.2, 0.4, 0.6, 0.8, 1]) {
        while (!(collector.through >= share * size)) await sleep(50);
        readings.push([String(collector.through), (performance.now() - start) / 1000, await arm.inWorker(heapOf)]);
      }
      printTable([['events', 's', 'worker heap MB'], ...readings]);
      return [atMost('heap at the end of a backlog, × that at a fifth', readings.at(-1)[2] / readings[0][2], 1.2)];
    }).finally(collector.close);
  },
};
