import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser, Page } from 'puppeteer-core';
import { showPanel } from './demo/drive-panel';
import { launchBrowser } from './demo/launch';
import { packagePath } from './demo/package-path';
import { playHeadless } from './demo/play-headless';
import { serveDemo } from './demo/serve';

export async function demo(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { headless: { type: 'boolean' }, out: { type: 'string', default: 'hatchway-demo' } },
  });
  const extensionPath = packagePath('.output/chrome-mv3');
  if (!existsSync(join(extensionPath, 'manifest.json')))
    throw new Error('The extension is not built. Run npm run build.');
  const headless = values.headless ?? !hasDisplay();
  if (headless && !values.headless) console.log('There is no display, so the demo plays itself in a headless browser.');

  const server = await serveDemo();
  try {
    const { browser, extensionId = '' } = await launchBrowser({ extensionPath, headless });
    try {
      const shop = await openShop(browser, server.url);
      const panel = await showPanel(shop, extensionId);
      await (headless ? playHeadless(shop, await panel.asPage(), resolve(values.out)) : handOver(shop, extensionPath));
    } finally {
      await browser.close();
    }
  } finally {
    await server.close();
  }
  return 0;
}

function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, CI, SSH_CONNECTION } = process.env;
  if (['darwin', 'win32'].includes(process.platform)) return !CI && !SSH_CONNECTION;
  return Boolean(DISPLAY || WAYLAND_DISPLAY);
}

async function openShop(browser: Browser, url: string): Promise<Page> {
  const shop = (await browser.pages())[0] ?? (await browser.newPage());
  await shop.goto(url);
  const body = await shop.waitForSelector('body[data-webmcp]');
  if ((await body?.evaluate(({ dataset }) => dataset.webmcp)) !== 'ready') {
    throw new Error(`${await browser.version()} does not offer WebMCP. Set CHROME_PATH to a newer browser.`);
  }
  return shop;
}

/** Leaves the browser to the person, until they close it. */
async function handOver(shop: Page, extensionPath: string): Promise<void> {
  console.log(`The demo shop is open at ${shop.url()}, with Hatchway's panel beside it.
Press "Play the task" in the shop, then approve or reject the refund in the panel.
To use Hatchway in your own browser, load this folder at chrome://extensions: ${extensionPath}
Close the browser or press Ctrl+C to stop.`);
  await new Promise((closed) => shop.browser().once('disconnected', closed));
}
