import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } from '@puppeteer/browsers';

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Puppeteer's own cache, so that a Chrome for Testing which is already there is not fetched again. */
function cacheDir(): string {
  return process.env.PUPPETEER_CACHE_DIR ?? join(homedir(), '.cache', 'puppeteer');
}

export async function downloadedBrowsers(): Promise<string[]> {
  const installed = await getInstalledBrowsers({ cacheDir: cacheDir() });
  return installed.filter(({ browser }) => browser === Browser.CHROME).map(({ executablePath }) => executablePath);
}

/** The ways to get a browser on this machine, best first. */
export function installers(): { name: string; run(): Promise<void> }[] {
  const forTesting = { name: 'Chrome for Testing', run: installChromeForTesting };
  const canUseApt = isRoot() && existsSync('/etc/debian_version');
  return canUseApt ? [{ name: "Debian's chromium package", run: installDebianChromium }, forTesting] : [forTesting];
}

async function installDebianChromium(): Promise<void> {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const args of [['update'], ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation']]) {
    execFileSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  }
}

async function installChromeForTesting(): Promise<void> {
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('there is no build for this system');
  const buildId = await resolveBuildId(Browser.CHROME, platform, 'stable');
  await install({ browser: Browser.CHROME, buildId, cacheDir: cacheDir(), downloadProgressCallback: 'default' });
}
