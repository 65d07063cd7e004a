// Replay at scale, in a real browser and on the command line. After a build: node tests/bench/replay.js [SIZE...]
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import puppeteer from 'puppeteer-core';
import { build, runnerImport } from 'vite';

const MB = 1024 * 1024;
const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Gives `{ size, figures: { name: number } }` for each size. A figure's name ends in its unit. */
export async function benchReplay(sizes = [50_000, 500_000]) {
  const folder = await mkdtemp(join(tmpdir(), 'hatchway-bench-'));
  const server = await servePage();
  const { findBrowser } = (await runnerImport(fromRoot('src/cli/demo/find-browser.ts'), { configFile: false })).module;
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    userDataDir: join(folder, 'profile'),
    args: ['--no-sandbox', '--js-flags=--expose-gc', '--enable-precise-memory-info'],
    pipe: true,
    protocolTimeout: 0,
  });
  try {
    const results = [];
    const page = await browser.newPage();
    for (const size of sizes.toSorted((a, b) => a - b)) {
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      await page.evaluate((events) => bench.growTo(events), size);
      await page.reload();
      results.push({ size, figures: await measure(browser, page, size, folder) });
    }
    return results;
  } finally {
    await browser.close();
    server.close();
    await rm(folder, { recursive: true, force: true });
  }
}

async function servePage() {
  const lib = { entry: fromRoot('tests/bench/replay-page.js'), formats: ['iife'], name: 'page' };
  const [{ output }] = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: { lib, write: false },
  });
  const server = createServer((request, response) => {
    const isScript = request.url === '/page.js';
    response.setHeader('Content-Type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(isScript ? output[0].code : '<script src="/page.js"></script>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function measure(browser, page, size, folder) {
  const panel = await page.evaluate((events) => bench.replay(events), size);
  const rules = join(folder, 'rules.json');
  await writeFile(rules, JSON.stringify(await page.evaluate(() => bench.ruleset())));
  const command = await measureCommand(await download(browser, page, folder), rules);
  if (command.changed !== panel.changed) throw new Error('The command and the browser disagree.');
  const promotion = await page.evaluate(() => bench.promote());
  return {
    'replayed, calls': panel.calls,
    'replay in the panel, s': panel.ms / 1000,
    'replay in the panel, peak live heap MB': panel.heap / MB,
    'replay for a promotion, s': promotion.ms / 1000,
    'append meanwhile, median ms': promotion.median,
    'append meanwhile, 95th percentile ms': promotion.p95,
    'hatchway replay, s': command.ms / 1000,
    'hatchway replay, peak resident MB': command.peak / MB,
  };
}

async function download(browser, page, downloadPath) {
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allowAndName', downloadPath, eventsEnabled: true });
  const saved = new Promise((resolve, reject) => {
    session.on('Browser.downloadProgress', ({ state, guid }) => {
      if (state === 'completed') resolve(join(downloadPath, guid));
      if (state === 'canceled') reject(new Error('The export was not saved.'));
    });
  });
  await page.evaluate(() => bench.download());
  return saved;
}

async function measureCommand(path, rules) {
  const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const args = ['--import', reportPeak, fromRoot('dist/cli/hatchway.js'), 'replay', path, rules, '--json'];
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
  return { ms: performance.now() - start, peak: Number(stderr) * 1024, changed: JSON.parse(stdout).changed };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sizes = process.argv.slice(2).map((size) => Number(size.replace(/[,_]/g, '')));
  if (!sizes.every((size) => size > 0 && size % 2 === 0)) throw new Error('Each size is an even number of events.');
  const results = await benchReplay(sizes.length > 0 ? sizes : undefined);
  const row = (name) =>
    Object.fromEntries(results.map(({ size, figures }) => [size, Number(figures[name].toFixed(2))]));
  console.table(Object.fromEntries(Object.keys(results[0].figures).map((name) => [name, row(name)])));
}
