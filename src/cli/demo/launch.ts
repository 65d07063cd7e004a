import { resolve } from 'node:path';
import { type Browser, launch } from 'puppeteer-core';
import { findBrowser } from './find-browser';
import { isRoot } from './install-browser';

type LaunchOptions = {
  /** The folder of an unpacked extension. */
  extensionPath?: string;
  headless: boolean;
  /** A profile to keep. Without it the browser gets a temporary one, which is removed when it closes. */
  userDataDir?: string;
  args?: string[];
  /** Those of Puppeteer's own arguments to leave out. */
  ignoreDefaultArgs?: string[];
  /** Whether the WebMCP flag is on, as it is by default. */
  webmcp?: boolean;
};

/** Puppeteer already turns off sync, crash reports and background networking. */
const QUIET_NETWORK = ['--disable-component-update', '--disable-domain-reliability', '--disable-quic', '--no-pings'];

/** Starts a browser over a pipe: a debugging port would let any local program press Approve. */
export async function launchBrowser(options: LaunchOptions): Promise<{ browser: Browser; extensionId?: string }> {
  const { extensionPath, headless, userDataDir, args = [], ignoreDefaultArgs, webmcp = true } = options;
  const browser = await launch({
    executablePath: await findBrowser(),
    headless,
    userDataDir,
    ignoreDefaultArgs,
    pipe: true,
    enableExtensions: true,
    defaultViewport: null,
    args: [
      ...QUIET_NETWORK,
      '--window-size=1440,900',
      ...(webmcp ? ['--enable-features=WebMCP'] : []),
      // Chromium refuses to start as root with its sandbox on. Everyone else keeps it.
      ...(isRoot() ? ['--no-sandbox'] : []),
      ...args,
    ],
  });
  try {
    return { browser, extensionId: extensionPath && (await browser.installExtension(resolve(extensionPath))) };
  } catch (error) {
    await browser.close();
    throw error;
  }
}
