// The files, and on Windows the registry keys, by which a browser finds the host.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { HOST_NAME } from '../../protocol/agents';
import { UsageError } from '../terminal';
import { type Browser, knownBrowsers } from './browsers';
import { quoted, thisCommand } from './clients';
import { homePath, privateFolder } from './home';

const isWindows = process.platform === 'win32';

/** Those that are installed, or the one with this data folder. Windows has one key for a browser, whatever its folder. */
export function browsersFor(userDataDir: string | undefined): Browser[] {
  const known = knownBrowsers();
  if (userDataDir === undefined) return known.filter(({ dataFolder }) => existsSync(dataFolder));
  if (!userDataDir) throw new UsageError('--user-data-dir takes a folder.');
  return known
    .slice(0, isWindows ? undefined : 1)
    .map((browser) => ({ ...browser, name: resolve(userDataDir), dataFolder: resolve(userDataDir) }));
}

const keyOf = ({ registryKey }: Browser) => `${registryKey}\\${HOST_NAME}`;
const manifestOf = ({ dataFolder }: Browser) =>
  join(isWindows ? join(homePath(), 'host') : join(dataFolder, 'NativeMessagingHosts'), `${HOST_NAME}.json`);

/** A browser passes a host no arguments or variables of ours, so a script remembers them. */
function writeLauncher(): string {
  const file = join(privateFolder('host'), isWindows ? 'launch.cmd' : 'launch.sh');
  const command = [...thisCommand(), 'host'].map(quoted).join(' ');
  const script = isWindows
    ? ['@echo off', 'chcp 65001 >nul', `set "HATCHWAY_HOME=${homePath()}"`, command].join('\r\n').replaceAll('%', '%%')
    : `#!/bin/sh\nHATCHWAY_HOME=${quoted(homePath())} exec ${command}\n`;
  writeFileSync(file, script);
  chmodSync(file, 0o700);
  return file;
}

export function installHost(browser: Browser, ids: string[]): void {
  const file = manifestOf(browser);
  const allowed_origins = ids.map((id) => `chrome-extension://${id}/`);
  const manifest = {
    name: HOST_NAME,
    description: "Hatchway's door for agents",
    path: writeLauncher(),
    type: 'stdio',
    allowed_origins,
  };
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
  if (isWindows) execFileSync('reg', ['add', keyOf(browser), '/ve', '/d', file, '/f']);
}

/** Whether a browser has ever run with this data folder. */
export const hasProfile = ({ dataFolder }: Browser) =>
  ['Local State', 'Default'].some((name) => existsSync(join(dataFolder, name)));

export const hasHost = (browser: Browser) => existsSync(manifestOf(browser));

/** Gives whether there was one. */
export function removeHost(browser: Browser): boolean {
  const had = hasHost(browser);
  rmSync(manifestOf(browser), { force: true });
  if (isWindows) spawnSync('reg', ['delete', keyOf(browser), '/f']);
  return had;
}
