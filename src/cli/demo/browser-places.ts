import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

const UNIX_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'google-chrome-beta',
  'google-chrome-unstable',
  'chrome',
];
const LINUX_FOLDERS = [
  '/usr/bin',
  '/usr/local/bin',
  '/opt/google/chrome',
  '/opt/google/chrome-beta',
  '/opt/google/chrome-unstable',
  '/snap/bin',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Google Chrome Beta', 'Google Chrome Dev', 'Google Chrome Canary'];
const WINDOWS_APPS = ['Google/Chrome', 'Chromium', 'Google/Chrome Beta', 'Google/Chrome Dev', 'Google/Chrome SxS'];

/** Where Chrome or Chromium may be: on PATH first, then where installers put it. */
export function browserPlaces(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === 'win32') {
    const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter((root) => root !== undefined);
    const installed = WINDOWS_APPS.flatMap((app) => roots.map((root) => win32.join(root, app, 'Application')));
    return [...pathFolders(env, win32.delimiter), ...installed].map((folder) => win32.join(folder, 'chrome.exe'));
  }
  const folders = [...pathFolders(env, posix.delimiter), ...(platform === 'darwin' ? [] : LINUX_FOLDERS)];
  const programs = folders.flatMap((folder) => UNIX_NAMES.map((name) => posix.join(folder, name)));
  return [...new Set([...programs, ...(platform === 'darwin' ? macApps() : [])])];
}

function pathFolders(env: NodeJS.ProcessEnv, delimiter: string): string[] {
  return (env.PATH ?? '').split(delimiter).filter(Boolean);
}

function macApps(): string[] {
  const folders = ['/Applications', posix.join(homedir(), 'Applications')];
  return MAC_APPS.flatMap((app) => folders.map((folder) => `${folder}/${app}.app/Contents/MacOS/${app}`));
}
