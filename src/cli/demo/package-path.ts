import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path inside this package. The sources and the bundle lie at different depths, so the root is searched for. */
export function packagePath(path: string): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json'))) {
    if (folder === dirname(folder)) throw new Error('Hatchway is not inside its package. Install it again.');
    folder = dirname(folder);
  }
  return join(folder, path);
}
