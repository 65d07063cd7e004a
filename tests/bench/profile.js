// CPU profiles of the worker. They are taken apart from the timed samples, which a profiler would slow.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { goCold } from './rows/cold.js';
import { HATCHWAY, withArms } from './support/arm.js';
import { printTable } from './support/report.js';
import { repeat } from './support/sampling.js';
import { openShop, timeSearch } from './support/shop.js';
import { fromRoot } from './support/source.js';
import { inTime } from './support/waiting.js';

const FOLDER = fromRoot('.output/profile');
const TOP = 30;

async function startProfiler(session) {
  await session.send('Profiler.enable');
  await session.send('Profiler.setSamplingInterval', { interval: 100 });
  await session.send('Profiler.start');
}

const stopProfiler = async (session) => (await session.send('Profiler.stop')).profile;

/** Each gives its profiles, and the number of calls that they cover. */
const PROFILERS = {
  async call(arm, tab, quick) {
    const calls = quick ? 200 : 3000;
    await repeat(calls / 10, () => timeSearch(tab));
    return arm.inWorker(async (session) => {
      await startProfiler(session);
      await repeat(calls, () => timeSearch(tab));
      return { profiles: [await stopProfiler(session)], calls };
    });
  },

  async cold(arm, tab, quick) {
    await timeSearch(tab);
    await arm.ignoreNewWorkers();
    const profiles = await repeat(quick ? 2 : 10, () => profileStart(arm, tab));
    return { profiles, calls: profiles.length };
  },
};

/** The new worker is held before its first line, until the profiler runs. */
async function profileStart(arm, tab) {
  const { root } = arm;
  const holdNewWorkers = (on) =>
    root.send('Target.setAutoAttach', {
      autoAttach: on,
      waitForDebuggerOnStart: on,
      flatten: true,
      ...(on && { filter: [{ type: 'service_worker' }] }),
    });
  await goCold(arm);
  const attached = new Promise((resolve) => root.once('Target.attachedToTarget', resolve));
  await holdNewWorkers(true);
  const started = inTime(attached, 'the worker').then(async ({ sessionId }) => {
    const session = root.connection().session(sessionId);
    await startProfiler(session);
    await session.send('Runtime.runIfWaitingForDebugger');
    return session;
  });
  const [session] = await Promise.all([started, timeSearch(tab)]);
  const profile = await stopProfiler(session);
  // A worker that stops while a debugger is attached comes back at once.
  await root.send('Target.detachFromTarget', { sessionId: session.id() });
  await holdNewWorkers(false);
  return profile;
}

function printSelfTimes(profiles, calls) {
  const times = new Map();
  for (const { nodes, samples, timeDeltas } of profiles) {
    const frames = new Map(nodes.map(({ id, callFrame }) => [id, callFrame]));
    for (const [at, id] of samples.entries()) {
      const { functionName, url, lineNumber } = frames.get(id);
      const name = `${functionName || '(anonymous)'}${url && ` ${url.split('/').at(-1)}:${lineNumber + 1}`}`;
      if (name !== '(idle)') times.set(name, (times.get(name) ?? 0) + (timeDeltas[at + 1] ?? 0));
    }
  }
  const total = [...times.values()].reduce((sum, time) => sum + time, 0);
  const top = [['all but idle time', total], ...[...times].sort((a, b) => b[1] - a[1]).slice(0, TOP)];
  printTable([
    ['self time', 'µs a call', '%'],
    ...top.map(([name, time]) => [name, time / calls, (time / total) * 100]),
  ]);
}

/** Profiles `rows` in a build that keeps the names of functions. */
export async function profileRows(rows, { sites, quick }) {
  const { build } = await import('wxt');
  await build({
    root: fromRoot(''),
    outDir: FOLDER,
    outDirTemplate: 'chrome-mv3',
    mode: 'profile',
    vite: () => ({ build: { minify: false } }),
  });
  for (const row of rows) {
    await withArms([{ ...HATCHWAY, extensionPath: join(FOLDER, 'chrome-mv3') }], async ([arm]) => {
      const { profiles, calls } = await PROFILERS[row](arm, await openShop(arm, sites), quick);
      const path = join(FOLDER, `${row}.cpuprofile`);
      await writeFile(path, JSON.stringify(profiles.at(-1)));
      console.log(`${row}: the worker's profile, in ${path}\n`);
      printSelfTimes(profiles, calls);
    });
  }
}

export const hasProfiler = (row) => Object.hasOwn(PROFILERS, row);
