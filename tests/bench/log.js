// The log at scale, in a real browser. After a build: node tests/bench/log.js [SIZE...]
import { fileURLToPath } from 'node:url';
import { atSizes, downloadExport, MB, printSizes, runCommand } from './support/long-log.js';

export const benchLog = (sizes) => atSizes(sizes, { script: 'log-page.js', measure });

async function measure(browser, page, size, folder) {
  const queries = await page.evaluate((events) => bench.queries(events), size);
  const append = await page.evaluate(() => bench.appendRatio());
  await page.reload();
  const exported = await measureExport(browser, page, folder);
  const verified = await runCommand('verify', exported.path);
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
  let peak = 0;
  const sampler = setInterval(async () => {
    const { JSHeapUsedSize } = await page.metrics();
    peak = Math.max(peak, JSHeapUsedSize);
  }, 200);
  const exported = await downloadExport(browser, page, folder).finally(() => clearInterval(sampler));
  return { ...exported, peak };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printSizes(benchLog);
