import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../src/protocol/decode-text';

/** The text of a file of the data folder. It says so if there is none. */
export function readDataFile(folder: string, file: string): string | undefined {
  const path = join(folder, file);
  if (existsSync(path)) return decodeText(readFileSync(path));
  console.log(`  Skipped: there is no ${file} in this folder.`);
  return undefined;
}
