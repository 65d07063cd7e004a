import { onTestFinished } from 'vitest';
import { openForwarder } from '../../../src/log/forward/forwarder';
import { collectorOf } from '../../../src/protocol/forwarding';
import { startCollector } from './collector';
import { keptLog } from './support';

/** A log that is forwarded to a stand-in whenever the test calls `flush`. `restart` stands for a new worker. */
export async function forwardedLog({ labels = {}, ...form } = {}, given) {
  const it = { collector: await startCollector() };
  Object.assign(it, given ?? (await keptLog({ forwarded: () => it.forwarder.sent() })));
  it.setUp = (changes) => {
    it.wanted = collectorOf({
      address: it.collector.address,
      headers: '',
      inputs: false,
      results: false,
      ...form,
      ...changes,
    });
  };
  it.restart = async () => {
    it.forwarder = await openForwarder({
      db: it.db,
      log: { ...it.log, onCommit() {} },
      now: () => it.clock.now,
      collector: () => it.wanted,
      labels: () => labels,
      settled: it.upkeep.settled,
      wakeAt() {},
      changed() {},
    });
  };
  it.flush = () => it.forwarder.flush();
  it.setUp();
  await it.restart();
  onTestFinished(() => {
    it.wanted = undefined;
    it.collector.close();
  });
  return it;
}
