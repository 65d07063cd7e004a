import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** Compiles a site that has installed this package and `webmcp-types`, and gives the compiler's complaints. */
function complaintsAbout(source, types = ['webmcp-types', 'hatchway']) {
  const site = mkdtempSync(join(tmpdir(), 'hatchway-site-'));
  onTestFinished(() => rmSync(site, { recursive: true }));
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const file of ['package.json', ...files.filter((file) => file === 'types')])
    cpSync(file, join(site, 'node_modules/hatchway', file), { recursive: true });
  cpSync('node_modules/webmcp-types', join(site, 'node_modules/webmcp-types'), { recursive: true });
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2022', types };
  writeFileSync(join(site, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['site.mts'] }));
  writeFileSync(join(site, 'site.mts'), source);
  const { bin } = JSON.parse(readFileSync('node_modules/typescript/package.json', 'utf8'));
  const args = [join('node_modules/typescript', bin.tsc), '--project', site];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  return stdout + stderr;
}

const withMember = (hooks) => `
  document.modelContext?.registerTool({
    name: 'refund_order',
    description: 'Refund an order',
    inputSchema: { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] },
    execute: ({ amount }) => amount.toFixed(2),
    hatchway: ${hooks},
  });`;

const EVERY_HOOK = `{
  domain: 'payments',
  keywords: ['reimburse'],
  available: () => Math.random() > 0.5 || { reason: 'Nobody is signed in.', repair: { name: 'sign_in', input: {} } },
  async stage(input) {
    return { changes: [{ field: 'balance', before: 9, after: 9 - input.amount }], commit: () => 1, undo() {} };
  },
}`;

test('the hatchway member compiles with these types, and not without them', () => {
  expect(complaintsAbout(withMember(EVERY_HOOK))).toBe('');
  expect(complaintsAbout(withMember(EVERY_HOOK), ['webmcp-types'])).toContain("'hatchway' does not exist");
});

test('an import of the types is enough, and hooks can name their input', () => {
  const source = `
    import type { Hooks, HooksByTool } from 'hatchway';
    const hooks: Hooks<{ amount: number }> = ${EVERY_HOOK};
    dispatchEvent(new CustomEvent<HooksByTool>('hatchway:hooks', { detail: { refund_order: hooks, other: null } }));
    ${withMember('hooks')}`;
  expect(complaintsAbout(source, ['webmcp-types'])).toBe('');
});

test('a hook of the wrong shape does not compile', () => {
  expect(complaintsAbout(withMember('{ stage: () => ({ changes: [] }) }'))).toContain("'commit' is missing");
});
