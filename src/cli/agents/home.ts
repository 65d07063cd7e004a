// The command's private files: credentials, the host's launcher, and where running hosts can be reached.
import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const homePath = () => resolve(process.env.HATCHWAY_HOME || join(homedir(), '.hatchway'));

/** Makes a folder under the home that only this user can open. */
export function privateFolder(name: string): string {
  const folder = join(homePath(), name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  return folder;
}

export const randomSecret = () => randomBytes(32).toString('base64url');

export const hasCode = (error: unknown, code: string) =>
  error instanceof Error && 'code' in error && error.code === code;

/** Makes one at the first use of a name. */
export function credentialOf(agent: string): string {
  const file = join(privateFolder('agents'), `${agent.toLowerCase()}.key`);
  try {
    writeFileSync(file, randomSecret(), { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
  }
  const credential = readFileSync(file, 'utf8').trim();
  if (!/^[\w-]{32,200}$/.test(credential))
    throw new Error(`${file} is no credential. Delete it, and pair the agent again.`);
  return credential;
}
