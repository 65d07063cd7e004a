import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../../protocol/message-of';
import { browserPlaces } from './browser-places';
import { downloadedBrowsers, installers } from './install-browser';

/** As in the manifest. Earlier versions have other shapes of WebMCP, which Hatchway does not guard. */
export const OLDEST_VERSION = 156;
const NEEDED = `Chrome or Chromium ${OLDEST_VERSION} or later`;

type Search = { found: string } | { tooOld: string[] };

/** Gives the path of a browser that has WebMCP, installing one if it must. */
export async function findBrowser(): Promise<string> {
  if (process.env.CHROME_PATH) return checkChosen(process.env.CHROME_PATH);
  const first = await search();
  if ('found' in first) return first.found;

  const problems = first.tooOld.length > 0 ? first.tooOld : ['No browser was found.'];
  for (const { name, run } of installers()) {
    process.stderr.write(`${problems.at(-1)} Installing ${name}…\n`);
    try {
      await run();
      const again = await search();
      if ('found' in again) return again.found;
      problems.push(`Installing ${name} gave no browser that is new enough.`);
    } catch (error) {
      problems.push(`Installing ${name} failed (${messageOf(error)}).`);
    }
  }
  throw new Error(`${problems.join(' ')} Install ${NEEDED} (${installAdvice()}), or set CHROME_PATH to one.`);
}

/** A browser that the person named is never swapped for another. */
function checkChosen(path: string): string {
  if (!existsSync(path)) throw new Error(`CHROME_PATH is ${path}, and there is no such file.`);
  const version = majorVersion(path);
  if (version === undefined) throw new Error(`CHROME_PATH is ${path}, which does not run as Chrome or Chromium.`);
  if (version < OLDEST_VERSION) throw new Error(`${tooOld(path, version)} Set CHROME_PATH to ${NEEDED}.`);
  return path;
}

async function search(): Promise<Search> {
  const old: string[] = [];
  for (const path of [...browserPlaces(process.platform, process.env), ...(await downloadedBrowsers())]) {
    const version = existsSync(path) ? majorVersion(path) : undefined;
    if (version === undefined) continue;
    if (version >= OLDEST_VERSION) return { found: path };
    old.push(tooOld(path, version));
  }
  return { tooOld: old };
}

function tooOld(path: string, version: number): string {
  return `${path} is version ${version}, which is too old.`;
}

/** On Windows `--version` opens a window, so the version is read from the names of the files beside the program. */
function majorVersion(path: string): number | undefined {
  const text =
    process.platform === 'win32'
      ? readdirSync(dirname(path)).join(' ')
      : (spawnSync(path, ['--version'], { encoding: 'utf8', timeout: 30_000 }).stdout ?? '');
  const versions = [...text.matchAll(/(\d+)\.\d+\.\d+\.\d+/g)].map(([, major]) => Number(major));
  return versions.length > 0 ? Math.max(...versions) : undefined;
}

function installAdvice(): string {
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  if (process.platform === 'win32') return 'winget install Google.Chrome';
  return 'on Debian: sudo apt-get install chromium; elsewhere: https://www.google.com/chrome';
}
