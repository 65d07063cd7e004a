import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { findBrowser } from '../../../src/cli/demo/find-browser';

/** Where the browser reads policy files, which exist only on Linux. */
export async function policyFolder() {
  if (process.platform !== 'linux') return undefined;
  const path = await findBrowser();
  if (/chromium/.test(path)) return '/etc/chromium/policies/managed';
  return `/etc/opt/${/google/.test(path) ? 'chrome' : 'chrome_for_testing'}/policies/managed`;
}

const quoted = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/**
 * Writes a script that starts the browser in a mount namespace of its own, where `folder` stands in for the policy
 * folder. No other browser sees those policies. Gives whether this machine can run it.
 */
export async function writeConfinedBrowser(script, folder) {
  const policies = await policyFolder();
  if (!policies) return false;
  const inside = 'mkdir -p "$2" && mount --bind "$1" "$2" && shift 2 && exec "$@"';
  const args = [inside, 'sh', folder, policies, await findBrowser()].map(quoted).join(' ');
  writeFileSync(script, `#!/bin/sh\nexec unshare --map-root-user --mount sh -c ${args} "$@"\n`, { mode: 0o755 });
  return spawnSync(script, ['--version']).status === 0;
}
