import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { browserPlaces } from '../../../src/cli/demo/browser-places';
import { findBrowser } from '../../../src/cli/demo/find-browser';

const folder = mkdtempSync(join(tmpdir(), 'hatchway-browsers-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function program(name, says) {
  writeFileSync(join(folder, name), `#!/bin/sh\necho "${says}"\n`, { mode: 0o755 });
  return join(folder, name);
}

describe.skipIf(process.platform === 'win32')('with programs that only tell their version', () => {
  test('an old browser on PATH is passed over for a new one', async () => {
    program('chromium', 'Chromium 120.0.6099.1');
    const recent = program('google-chrome', 'Google Chrome 160.0.1.2');
    vi.stubEnv('CHROME_PATH', '').stubEnv('PATH', folder);
    expect(await findBrowser()).toBe(recent);
  });

  test.each([
    [() => program('old', 'Chromium 120.0.6099.1'), 'is version 120, which is too old'],
    [() => program('recent', 'Chromium 155.0.8000.1'), 'is version 155, which is too old'],
    [() => program('other', 'hello'), 'does not run as Chrome'],
    [() => join(folder, 'missing'), 'no such file'],
  ])('a CHROME_PATH that will not do is named with the cause, never swapped (%#)', async (path, cause) => {
    vi.stubEnv('CHROME_PATH', path());
    await expect(findBrowser()).rejects.toThrow(cause);
  });
});

test('the usual places of macOS and Windows are searched', () => {
  expect(browserPlaces('darwin', {})).toContain('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
  expect(browserPlaces('win32', { PROGRAMFILES: 'C:\\Apps' })).toContain(
    'C:\\Apps\\Google\\Chrome\\Application\\chrome.exe',
  );
});
