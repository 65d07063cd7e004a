// The log at scale, in a real browser. After a build: node tests/bench/log.js [SIZE...]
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

const MB = 1024 * 1024;
const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Gives `{ size, figures: { name: number } }` for each size. A figure's name ends in its unit. */
export async function benchLog(sizes = [50_000, 500_000]) {
  const folder = await mkdtemp(join(tmpdir(), 'hatchway-bench-'));
  const server = await servePage();
  const { findBrowser } = (await runnerImport(fromRoot('src/cli/demo/find-browser.ts'), { configFile: false })).module;
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    userDataDir: join(folder, 'profile'),
    args: ['--no-sandbox'],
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
  const lib = { entry: fromRoot('tests/bench/log-page.js'), formats: ['iife'], name: 'page' };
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
  const queries = await page.evaluate((events) => bench.queries(events), size);
  const append = await page.evaluate(() => bench.appendRatio());
  await page.reload();
  const exported = await measureExport(browser, page, folder);
  const verified = await measureVerify(exported.path);
  return {
    ...Object.fromEntries(Object.entries(queries).map(([name, ms]) => [`${name}, ms`, ms])),
    'append, ms': append.full,
    "append, × an empty log's": append.full / append.empty,
    'export, MB': exported.bytes / MB,
    'export, s': exported.ms / 1000,
    'export, peak heap MB': exported.peak / MB,
    'verify, s': verified.ms / 1000,
    'verify, peak resident MB': verified.peak / MB,
  };
}

async function measureExport(browser, page, folder) {
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    downloadPath: folder,
    eventsEnabled: true,
  });
  const downloaded = new Promise((resolve, reject) => {
    session.on('Browser.downloadProgress', ({ state, guid }) => {
      if (state === 'completed') resolve(join(folder, guid));
      if (state === 'canceled') reject(new Error('The export was not saved.'));
    });
  });
  let peak = 0;
  const sampler = setInterval(async () => {
    const { JSHeapUsedSize } = await page.metrics();
    peak = Math.max(peak, JSHeapUsedSize);
  }, 200);
  const { ms, bytes } = await page.evaluate(() => bench.download()).finally(() => clearInterval(sampler));
  return { ms, bytes, peak, path: await downloaded };
}

/** Rejects unless the export is intact. */
async function measureVerify(path) {
  const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const start = performance.now();
  const args = ['--import', reportPeak, fromRoot('dist/cli/hatchway.js'), 'verify', path];
  const { stderr } = await promisify(execFile)(process.execPath, args);
  return { ms: performance.now() - start, peak: Number(stderr) * 1024 };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sizes = process.argv.slice(2).map((size) => Number(size.replace(/[,_]/g, '')));
  if (!sizes.every((size) => size > 0 && size % 2 === 0)) throw new Error('Each size is an even number of events.');
  const results = await benchLog(sizes.length > 0 ? sizes : undefined);
  const row = (name) =>
    Object.fromEntries(results.map(({ size, figures }) => [size, Number(figures[name].toFixed(2))]));
  console.table(Object.fromEntries(Object.keys(results[0].figures).map((name) => [name, row(name)])));
}
