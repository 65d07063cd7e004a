import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { main } from '../../../src/cli/main';

/** Runs one command line in this process. */
export async function hatchway(...args) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  try {
    const code = await main(args);
    const [stdout, stderr] = spies.map((spy) => spy.mock.calls.map(([text]) => text).join(''));
    return { code, stdout, stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** The path of a file that lasts until the test ends. */
export function saved(contents) {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'file.json');
  writeFileSync(path, contents);
  return path;
}
