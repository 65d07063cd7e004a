import { spawnSync } from 'node:child_process';

/** Gives what the built `hatchway verify` says of an export's text, with its exit code. */
export function verifyWithCli(text, ...args) {
  const command = ['dist/cli/hatchway.js', 'verify', '-', '--json', ...args];
  const { status, stdout } = spawnSync(process.execPath, command, { input: text, encoding: 'utf8' });
  return { exit: status, ...JSON.parse(stdout) };
}
