import { existsSync } from 'node:fs';
import { copyFile, cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import crx3 from 'crx3';
import { isObject, parseJson } from '../../protocol/json';
import { readSmallText } from '../files';

export const UPDATE_MANIFEST = 'updates.xml';

export type Build = { folder: string; version: string; manifest: object };

export async function readBuild(folder: string): Promise<Build> {
  const path = join(folder, 'manifest.json');
  if (!existsSync(path)) throw new Error(`There is no built extension in ${folder}. Run "npm run build" first.`);
  const manifest = parseJson(await readSmallText(path));
  if (!isObject(manifest) || typeof manifest.version !== 'string' || !/^\d+(\.\d+){0,3}$/.test(manifest.version))
    throw new Error(`${path} is not a manifest with a version.`);
  return { folder, version: manifest.version, manifest };
}

/** Writes the signed package and its update manifest into `out`. `base` ends with a slash. */
export async function writeCrx({ folder, version, manifest }: Build, keyPath: string, base: string, out: string) {
  const name = `hatchway-${version}.crx`;
  const scratch = await mkdtemp(join(tmpdir(), 'hatchway-pack-'));
  try {
    const copy = join(scratch, 'extension');
    await cp(folder, copy, { recursive: true, dereference: true });
    // A policy's address serves the first install only. The browser looks for updates where the manifest says.
    await writeFile(join(copy, 'manifest.json'), JSON.stringify({ ...manifest, update_url: base + UPDATE_MANIFEST }));
    const paths = { crxPath: join(scratch, name), xmlPath: join(scratch, UPDATE_MANIFEST) };
    const { appId } = await crx3([copy], { keyPath, ...paths, crxURL: base + name });
    // In this order, a folder that is being served never announces a package that is not whole.
    for (const file of [name, UPDATE_MANIFEST]) await copyFile(join(scratch, file), join(out, file));
    return { id: appId, name };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
