// What the benchmarks of the log and of replay share: a page in a real browser, whose log grows to each size.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import puppeteer from 'puppeteer-core';
import { build, runnerImport } from 'vite';

export const MB = 1024 * 1024;
const SIZES = [50_000, 500_000];
const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Gives `{ size, figures: { name: number } }` for each size. A figure's name ends in its unit. */
export async function atSizes(sizes, { script, flags = [], measure }) {
  const folder = await mkdtemp(join(tmpdir(), 'hatchway-bench-'));
  const server = await servePage(script);
  const { findBrowser } = (await runnerImport(fromRoot('src/cli/demo/find-browser.ts'), { configFile: false })).module;
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    userDataDir: join(folder, 'profile'),
    args: ['--no-sandbox', ...flags],
    pipe: true,
    protocolTimeout: 0,
  });
  try {
    const results = [];
    const page = await browser.newPage();
    for (const size of (sizes ?? SIZES).toSorted((a, b) => a - b)) {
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

async function servePage(script) {
  const lib = { entry: fromRoot(`tests/bench/${script}`), formats: ['iife'], name: 'page' };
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

/** Saves the page's export in a folder, and gives `{ ms, bytes, path }`. */
export async function downloadExport(browser, page, downloadPath) {
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allowAndName', downloadPath, eventsEnabled: true });
  const saved = new Promise((resolve, reject) => {
    session.on('Browser.downloadProgress', ({ state, guid }) => {
      if (state === 'completed') resolve(join(downloadPath, guid));
      if (state === 'canceled') reject(new Error('The export was not saved.'));
    });
  });
  return { ...(await page.evaluate(() => bench.download())), path: await saved };
}

/** Runs the built `hatchway` command. It rejects unless the export is intact. */
export async function runCommand(...command) {
  const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const args = ['--import', reportPeak, fromRoot('dist/cli/hatchway.js'), ...command];
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
  return { ms: performance.now() - start, peak: Number(stderr) * 1024, stdout };
}

/** Runs a benchmark at the sizes given on the command line, and prints its table. */
export async function printSizes(benchmark) {
  const sizes = process.argv.slice(2).map((size) => Number(size.replace(/[,_]/g, '')));
  if (!sizes.every((size) => size > 0 && size % 2 === 0)) throw new Error('Each size is an even number of events.');
  const results = await benchmark(sizes.length > 0 ? sizes : undefined);
  const row = (name) =>
    Object.fromEntries(results.map(({ size, figures }) => [size, Number(figures[name].toFixed(2))]));
  console.table(Object.fromEntries(Object.keys(results[0].figures).map((name) => [name, row(name)])));
}
