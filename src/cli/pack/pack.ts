import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { LOOPBACK } from '../../protocol/forwarding';
import { parseJson } from '../../protocol/json';
import { packagePath } from '../demo/package-path';
import { readSmallText } from '../files';
import { readRulesetFile } from '../ruleset-file';
import { printLines, UsageError } from '../terminal';
import { readBuild, UPDATE_MANIFEST, writeCrx } from './crx';
import { checkedSettings, type ManagedValues, managedValues } from './managed-values';
import { linuxPolicy, macosPolicy, POLICY_PLACES, windowsPolicy } from './policy-files';
import { ensureKey } from './signing-key';

const text = { type: 'string' } as const;
const OPTIONS = { key: text, url: text, out: text, ruleset: text, settings: text, browser: text, extension: text };

/** Gives the address of a folder, ending with a slash. */
function baseOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !(url.protocol === 'https:' || (url.protocol === 'http:' && LOOPBACK.test(url.hostname))))
    throw new UsageError('--url must begin with https://, unless it is on this computer.');
  if (url.username || url.password || /[?#&;"]/.test(url.href))
    throw new UsageError('--url must be the plain address of a folder, with no credential and none of ? # & ; in it.');
  return url.href.replace(/\/*$/, '/');
}

async function readSettings(path: string): Promise<ManagedValues> {
  const settings = checkedSettings(parseJson(await readSmallText(path)));
  if (typeof settings === 'string') throw new Error(`${path}: ${settings}`);
  return settings;
}

export async function pack(args: string[]): Promise<number> {
  const { values: flags } = parseArgs({ args, options: OPTIONS });
  const { key, url, out } = flags;
  if (!key || !url || !out) throw new UsageError('Give --key, --url and --out.');
  const base = baseOf(url);
  const places = POLICY_PLACES.get(flags.browser ?? 'chrome');
  if (!places) throw new UsageError(`--browser is one of ${[...POLICY_PLACES.keys()].join(', ')}.`);
  const settings = flags.settings === undefined ? {} : await readSettings(flags.settings);
  const ruleset = flags.ruleset === undefined ? undefined : await readRulesetFile(flags.ruleset);
  const build = await readBuild(flags.extension ?? packagePath('.output/chrome-mv3'));
  if ([key, out].some((path) => isWithin(path, build.folder)))
    throw new UsageError("--key and --out must lie outside the extension's folder, all of which is packed.");

  await mkdir(out, { recursive: true }).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`Cannot make the folder (${cause.code}): ${out}`, { cause });
  });
  const { isNew } = await ensureKey(key);
  const { id, name } = await writeCrx(build, key, base, out);
  const deployment = { id, updateUrl: base + UPDATE_MANIFEST, values: managedValues(settings, ruleset) };
  await writeFile(join(out, 'hatchway.json'), linuxPolicy(deployment));
  await writeFile(join(out, 'hatchway.reg'), windowsPolicy(deployment, places.windows));
  await writeFile(join(out, 'hatchway.mobileconfig'), macosPolicy(deployment, places.macos));

  printLines([
    `Packed Hatchway ${build.version} into ${out}, with the id ${id}.`,
    ...(isNew ? [`Made the key ${key}. Keep it secret, and back it up: every update must be signed with it.`] : []),
    `Serve these two at ${base}`,
    `  ${name}`,
    `  ${UPDATE_MANIFEST}`,
    'Then give each computer its policy:',
    `  hatchway.json          Linux: copy it to ${places.linux}/policies/managed/`,
    '  hatchway.reg           Windows: import it as an administrator',
    '  hatchway.mobileconfig  macOS: send it with your device management',
    ...(settings.collector_headers ? ["Do not serve the policies: they hold the collector's headers."] : []),
    ...(isWithin(key, out) ? [`Do not serve the key: move it out of ${out}.`] : []),
  ]);
  return 0;
}

function isWithin(path: string, folder: string): boolean {
  return (resolve(path) + sep).startsWith(resolve(folder) + sep);
}
