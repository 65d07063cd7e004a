// Runs in the benchmark's page, over the made-up log that the log's benchmark grows.
import './log-page';
import { eventBatches } from '../../src/log/store/events';
import { openLog } from '../../src/log/store/writer';
import { withRule } from '../../src/policy/edits';
import { compilePolicy } from '../../src/policy/policy';
import { preset } from '../../src/policy/presets';
import { versioned } from '../../src/policy/ruleset';
import { Replay } from '../../src/review/replay';
import { rulesetJudge } from '../../src/review/ruleset-judge';
import { openDatabase } from '../../src/store/database';
import { replayFresh } from '../../src/worker/rulebook/rollout-replay';

const RULE = {
  id: 'bulk',
  when: { arguments: [{ path: '/quantity', op: 'at_least', value: 7 }], rate: { calls: 1, seconds: 3600 } },
  verdict: 'deny',
};
const RULESET = withRule(preset(), RULE);
const HEAP_SAMPLES = 10;
const CALL_EVERY_MS = 50;

async function replay(afterBatch) {
  const run = new Replay(rulesetJudge(RULESET, () => undefined));
  for await (const events of eventBatches(openDatabase('full'))) {
    run.add(events);
    afterBatch?.(events.at(-1).seq);
  }
  return run.result();
}

Object.assign(globalThis.bench, {
  ruleset: () => RULESET,

  /** As the panel replays. The heap is weighed in a second run, because collecting takes time. */
  async replay(size) {
    const start = performance.now();
    const { calls, changed } = await replay();
    const ms = performance.now() - start;
    const heaps = [];
    await replay((seq) => {
      if (seq < ((heaps.length + 1) * size) / HEAP_SAMPLES) return;
      gc();
      heaps.push(performance.memory.usedJSHeapSize);
    });
    return { ms, calls, changed, heap: Math.max(...heaps) };
  },

  /** As the worker replays for a promotion, while the log is written to. */
  async promote() {
    const db = openDatabase('full');
    const log = openLog(db);
    const waits = [];
    const start = performance.now();
    let ms;
    const promotion = replayFresh(db, compilePolicy({ own: versioned(preset()) }), RULE).finally(() => {
      ms = performance.now() - start;
    });
    // The log's benchmark counts on an even number of events.
    while (ms === undefined || waits.length % 2 === 1) {
      const before = performance.now();
      await log.append({ kind: 'setting', name: 'bench', value: null });
      waits.push(performance.now() - before);
      await new Promise((resolve) => setTimeout(resolve, CALL_EVERY_MS));
    }
    await promotion;
    waits.sort((a, b) => a - b);
    return { ms, median: waits[waits.length >> 1], p95: waits[Math.floor(waits.length * 0.95)] };
  },
});
