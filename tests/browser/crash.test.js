import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { exportLog } from '../../src/cli/demo/drive-panel';
import { startHatchway } from './support/hatchway';
import { serveSites } from './support/sites';
import { verifyWithCli } from './support/verify';

/** How many tools run before each kill. Together they pass several checkpoints and the end of a block. */
const RUNS_BEFORE_KILL = [15, 130, 60, 110];
const CALLERS = 8;

/** Each tool tells the server first thing, so what ran is known from outside the browser. */
const PAGE = `<script>
  const report = ({ id }) => fetch('/ran?' + id).then(() => 'done');
  const hang = (input) => report(input).then(() => new Promise(() => {}));
  tool('search_products', { execute: report });
  tool('search_slowly', { execute: hang });
  tool('place_order', { execute: hang });
</script>`;

test('a browser killed under load loses no decision, and its cut-off calls are closed', async () => {
  const userDataDir = await mkdtemp(join(tmpdir(), 'hatchway-crash-'));
  const sites = await serveSites();
  const origin = sites.newOrigin();
  const url = sites.page(PAGE, { origin });
  sites.page('', { origin, path: '/ran', bare: true });
  const ran = () => sites.requests.filter(({ path }) => path === '/ran').map(({ query }) => query.slice(1));
  let h;
  onTestFinished(async () => {
    await h?.close().catch(() => {});
    sites.close();
    await rm(userDataDir, { recursive: true, force: true, maxRetries: 5 });
  });

  for (const [round, runs] of RUNS_BEFORE_KILL.entries()) {
    h = await startHatchway({ sites, userDataDir });
    const [busy, asking] = [await h.visit(url), await h.visit(url)];
    await h.approve(await asking.call('place_order', { id: `approved-${round}` }));
    await asking.call('place_order', { id: `pending-${round}` });
    await busy.waitFor('search_slowly');
    await busy.start('search_slowly', { id: `slow-${round}` });
    await expect.poll(ran).toEqual(expect.arrayContaining([`approved-${round}`, `slow-${round}`]));

    const enough = ran().length + runs;
    for (let caller = 0; caller < CALLERS; caller++) callUntilKilled(busy, `${round}-${caller}`).catch(() => {});
    await expect.poll(() => ran().length, { interval: 1, timeout: 60_000 }).toBeGreaterThan(enough);
    await kill(h.browser.process());
  }

  h = await startHatchway({ sites, userDataDir });
  await (await h.visit(url)).call('search_products', { id: 'last' });
  const text = await exportLog(await h.panel());
  expect(verifyWithCli(text)).toMatchObject({ exit: 0, absent: 0 });

  const { events } = JSON.parse(text);
  const decisions = new Map(
    events.filter(({ kind }) => kind === 'decision').map((event) => [event.input.value.id, event]),
  );
  const endingsOf = (id) =>
    events.filter(({ call, kind }) => call === decisions.get(id).seq && ['outcome', 'staleness'].includes(kind));
  expect(ran().filter((id) => !decisions.has(id))).toEqual([]);
  expect(new Set(ran()).size).toBe(ran().length);
  expect([...decisions.keys()].filter((id) => id !== 'last' && endingsOf(id).length !== 1)).toEqual([]);
  for (const round of RUNS_BEFORE_KILL.keys()) {
    const unknown = [{ status: 'OUTCOME_UNKNOWN', reason_code: 'browser_closed' }];
    expect(endingsOf(`slow-${round}`)).toMatchObject(unknown);
    expect(endingsOf(`approved-${round}`)).toMatchObject(unknown);
    expect(endingsOf(`pending-${round}`)).toMatchObject([{ kind: 'staleness', reason_code: 'browser_closed' }]);
  }
}, 300_000);

async function callUntilKilled(tab, caller) {
  for (let n = 0; ; n++) await (await tab.start('search_products', { id: `call-${caller}-${n}` })).response;
}

/** Puppeteer starts the browser as the leader of a process group, except on Windows. */
async function kill(browserProcess) {
  const exited = once(browserProcess, 'exit');
  process.kill(process.platform === 'win32' ? browserProcess.pid : -browserProcess.pid, 'SIGKILL');
  await exited;
}
