import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * `npm install --global <git URL>` turns the package's folder into a link to its temporary clone, unpacks through
 * that link, and then deletes the clone, which leaves nothing installed. This puts the empty folder back.
 */
export function undoLinkToClone(name) {
  const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;
  const clone = realpathSync('.');
  if (isGlobal !== 'true' || !prefix || !basename(clone).startsWith('git-clone')) return;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink() || realpathSync(folder) !== clone) return;
  unlinkSync(folder);
  mkdirSync(folder);
}
