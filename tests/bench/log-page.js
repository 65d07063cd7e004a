// Runs in the benchmark's page: the real writer, upkeep and reader over made-up calls.
import { DEFAULT_KEEPING } from '../../src/log/format/keeping';
import { keep } from '../../src/log/format/kept';
import { exportLog } from '../../src/log/store/export';
import { openReader } from '../../src/log/store/reader';
import { openLog } from '../../src/log/store/writer';
import { openUpkeep } from '../../src/log/upkeep/upkeep';
import { digestOfText } from '../../src/protocol/digest';
import { openDatabase } from '../../src/store/database';
import { asked, decision, following, outcome } from '../unit/log/drafts';

const START = Date.now() - (DEFAULT_KEEPING.days / 2) * 86_400_000;
const EVENT_MS = 5000;
const CALLS_PER_COMMIT = 250;
const WORDS = 'red blue green large small cotton wool shirt shoe lamp desk chair paris tokyo lima oslo'.split(' ');

const now = (seq) => START + seq * EVENT_MS;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Call `n` has words that are common, an order number that is its own, and one time in 2,000 a rare word. */
function callOf(n, seq) {
  const at = { origin: `https://site${n % 20}.example`, tool: `tool_${n % 53}` };
  const query = `${WORDS[n % 16]} ${WORDS[(n >> 4) % 16]}${n % 2000 === 7 ? ' zeppelin' : ''}`;
  const input = keep({ query, order: `ord${1_000_000 + n}`, quantity: n % 9 }, 'whole', 'input');
  const first = (n % 50 ? decision : asked)({ ...at, definition: digestOfText(at.tool), ruleset: digestOfText('') });
  const result = keep({ found: n % 7, reference: digestOfText(`${n}`).slice(0, 10) }, 'whole', 'result');
  return [{ ...first, input }, n % 50 ? { ...outcome(seq, at), result } : following('rejection', seq, at)];
}

async function open(name) {
  const db = openDatabase(name);
  const state = { seq: (await db.events.toCollection().last())?.seq ?? 0 };
  const log = openLog(db, () => now(state.seq));
  const upkeep = await openUpkeep({
    db,
    log,
    now: Date.now,
    locks: () => ({}),
    forgetSite() {},
    definitionsInUse: () => [],
  });
  const nextCall = () => {
    state.seq += 2;
    return callOf(state.seq / 2, state.seq - 1);
  };
  return { db, log, upkeep, state, nextCall };
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each run opens the database anew, so that nothing is remembered from the one before. */
async function cold(start, awaited = (queries) => Promise.all(queries)) {
  const times = [];
  for (let run = 0; run < 5; run++) {
    const db = openDatabase('full');
    const began = performance.now();
    const queries = start(openReader(db));
    await awaited(queries);
    times.push(performance.now() - began);
    await Promise.all(queries);
    db.close();
  }
  return median(times);
}

globalThis.bench = {
  async growTo(size) {
    const { db, log, upkeep, state, nextCall } = await open('full');
    while (state.seq < size) {
      const count = Math.min(CALLS_PER_COMMIT, (size - state.seq) / 2);
      await Promise.all(Array.from({ length: count }, () => nextCall().map((draft) => log.append(draft))).flat());
      await upkeep.settled();
    }
    db.close();
  },

  /** A filter or search is timed as the view runs it: after its first screen, and with the chart. */
  async queries(size) {
    const screen = (reader, filter) => Promise.all([reader.rows(filter), reader.chart(filter)]);
    const openView = (reader) => [reader.rows(), reader.chart(), reader.sites(), reader.tools()];
    const figures = {
      'first screen, rows': await cold(openView, ([rows]) => rows),
      'first screen, with chart and filter lists': await cold(openView),
    };
    const reader = openReader(openDatabase('full'));
    await screen(reader);
    figures['first search, no match'] = await timed(() => screen(reader, { text: 'nowhere' }));
    const filters = {
      'filter by site': { site: 'site3.example' },
      'filter by site, tool and risk': { site: 'site10.example', tool: 'tool_7', risk: 'CONSEQUENTIAL' },
      'filter by verdict, no match': { verdict: 'deny' },
      'filter by an old period': { from: now(1000), to: now(3000) },
      'search, common word': { text: 'cotton' },
      'search, rare word': { text: 'zeppelin' },
      'search, one old call': { text: 'ord1000123' },
      'search, no match': { text: 'nowhere' },
    };
    for (const [name, filter] of Object.entries(filters)) {
      const times = [];
      for (let run = 0; run < 5; run++) times.push(await timed(() => screen(reader, filter)));
      figures[name] = median(times);
    }
    figures['story of a call'] = await cold((fresh) => [fresh.story(size / 2 + 1)]);
    return figures;
  },

  /** The two logs take turns, so that the machine's load falls on both alike. */
  async appendRatio() {
    const arms = [await open('full'), await open(crypto.randomUUID())].map((arm) => ({ ...arm, times: [] }));
    for (let call = 0; call < 300; call++) {
      for (const { log, nextCall, times } of arms) {
        for (const draft of nextCall()) times.push(await timed(() => log.append(draft)));
      }
    }
    for (const { db, upkeep } of arms) await upkeep.settled().then(() => db.close());
    const [full, empty] = arms.map(({ times }) => median(times));
    return { full, empty };
  },

  async download() {
    let blob;
    const ms = await timed(async () => {
      blob = await exportLog(openDatabase('full'));
    });
    Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: 'export.json' }).click();
    return { ms, bytes: blob.size };
  },
};
