// Where each browser keeps its profiles, and looks for native messaging hosts.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, posix, win32 } from 'node:path';
import { isObject, type Json, parseJson, valueAt } from '../../protocol/json';
import { packagePath } from '../demo/package-path';
import { UsageError } from '../terminal';

/** `registryKey` is where it looks on Windows. Elsewhere it looks in its `dataFolder`. */
export type Browser = { name: string; dataFolder: string; registryKey: string };

const BROWSERS = [
  { name: 'Chrome', linux: 'google-chrome', darwin: 'Google/Chrome', win32: 'Google/Chrome' },
  { name: 'Chromium', linux: 'chromium', darwin: 'Chromium', win32: 'Chromium' },
  { name: 'Edge', linux: 'microsoft-edge', darwin: 'Microsoft Edge', win32: 'Microsoft/Edge' },
  {
    name: 'Brave',
    linux: 'BraveSoftware/Brave-Browser',
    darwin: 'BraveSoftware/Brave-Browser',
    win32: 'BraveSoftware/Brave-Browser',
  },
];

export function knownBrowsers(platform = process.platform, env = process.env, home = homedir()): Browser[] {
  return BROWSERS.map((browser) => {
    const dataFolder =
      platform === 'win32'
        ? win32.join(env.LOCALAPPDATA ?? win32.join(home, 'AppData/Local'), browser.win32, 'User Data')
        : platform === 'darwin'
          ? posix.join(home, 'Library/Application Support', browser.darwin)
          : posix.join(env.XDG_CONFIG_HOME || posix.join(home, '.config'), browser.linux);
    return {
      name: browser.name,
      dataFolder,
      registryKey: win32.join('HKCU/Software', browser.win32, 'NativeMessagingHosts'),
    };
  });
}

export function checkId(id: string | undefined): void {
  if (id !== undefined && !/^[a-p]{32}$/.test(id))
    throw new UsageError('An extension id is 32 letters from a to p, as chrome://extensions shows it.');
}

/** An unpacked extension's id follows from its folder's path. */
export function idOfFolder(folder: string): string {
  const bytes = Buffer.from(folder, process.platform === 'win32' ? 'utf16le' : 'utf8');
  const digits = createHash('sha256').update(bytes).digest('hex').slice(0, 32);
  return digits.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

const readJson = (file: string): Json | undefined =>
  existsSync(file) ? parseJson(readFileSync(file, 'utf8')) : undefined;

const isHatchway = (folder: string) =>
  valueAt(readJson(join(folder, '_locales/en/messages.json')), '/extension_name/message') === 'Hatchway';

/** The ids under which the profiles of a browser have Hatchway. */
export function installedIds(dataFolder: string): string[] {
  const profiles = existsSync(dataFolder) ? readdirSync(dataFolder).map((name) => join(dataFolder, name)) : [];
  return profiles.flatMap((profile) =>
    ['Preferences', 'Secure Preferences'].flatMap((file) => {
      const settings = valueAt(readJson(join(profile, file)), '/extensions/settings');
      return Object.entries(isObject(settings) ? settings : {}).flatMap(([id, entry]) => {
        const path = valueAt(entry, '/path');
        return typeof path === 'string' && isHatchway(isAbsolute(path) ? path : join(profile, 'Extensions', path))
          ? id
          : [];
      });
    }),
  );
}

/** The id that this package's own build gets when it is loaded unpacked. */
export function packagedId(): string | undefined {
  const folder = packagePath('.output/chrome-mv3');
  return existsSync(folder) ? idOfFolder(realpathSync(folder)) : undefined;
}
