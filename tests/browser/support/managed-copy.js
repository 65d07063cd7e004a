import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { idOfFolder } from '../../../src/cli/agents/browsers';
import { EXTENSION } from './hatchway';
import { policyFolder } from './policies';

/** The policy folder serves every browser on the machine, so a policy is for a copy of the extension that only one test has. */
export async function managedCopy(skip) {
  const policies = await policyFolder();
  if (!policies) skip('Policy files exist only on Linux.');
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hatchway-managed-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const extensionPath = join(folder, 'extension');
  cpSync(EXTENSION, extensionPath, { recursive: true });
  const id = idOfFolder(extensionPath);
  const file = join(policies, `hatchway-test-${id}.json`);
  const setBrowserPolicy = (policy) => writeFileSync(file, JSON.stringify(policy));
  try {
    mkdirSync(policies, { recursive: true });
    setBrowserPolicy({});
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code)) throw error;
    skip(`This test needs permission to write to ${policies}.`);
  }
  onTestFinished(() => rmSync(file, { force: true }));
  const setPolicy = (values) => setBrowserPolicy({ '3rdparty': { extensions: { [id]: values } } });
  return { folder, extensionPath, id, file, setPolicy, setBrowserPolicy };
}
