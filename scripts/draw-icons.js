// Draws the PNG icons that Chrome needs from their SVG source. Run it after changing the source.
import { readFileSync } from 'node:fs';
import { runnerImport } from 'vite';

const svg = readFileSync('public/icon/icon.svg', 'utf8');
const { module } = await runnerImport('./src/cli/demo/launch.ts');
const { browser } = await module.launchBrowser({ headless: true });
try {
  const page = await browser.newPage();
  for (const size of [16, 32, 48, 128]) {
    // The Web Store asks for a clear margin around the largest icon.
    const margin = size === 128 ? 16 : 0;
    await page.setViewport({ width: size, height: size });
    await page.setContent(`<body style="display: grid; margin: ${margin}px">${svg}`);
    await page.screenshot({ path: `public/icon/${size}.png`, omitBackground: true });
  }
} finally {
  await browser.close();
}
