import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { addViteConfig, defineWxtModule } from 'wxt/modules';
import { z } from 'zod';
import { sourceOf } from '../scripts/model-files';
import { VECTORS_FOLDER } from '../scripts/word-data/compile';

const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[sc]e|copying|notice)/i;
const RULE = '='.repeat(80);
const HEADING =
  "Hatchway includes the works below. Each library's source is the npm package of that name and version.\n";

const packageManifest = z.object({ name: z.string(), version: z.string(), license: z.string().optional() });

/** Puts Hatchway's licence into the extension package, and those of the libraries whose code ended up in it. */
export default defineWxtModule((wxt) => {
  const bundled = new Set<string>();
  addViteConfig(wxt, () => ({ plugins: [collectPackages(bundled)] }));
  // WXT copies public assets last, once every entrypoint has been bundled.
  wxt.hook('build:publicAssets', (_wxt, files) => {
    const wordData = section('Routing word data', readFileSync(new URL('NOTICE.txt', VECTORS_FOLDER), 'utf8'));
    const model = section('The risk model and its runtime', readFileSync(sourceOf('NOTICE.txt'), 'utf8'));
    const libraries = [...bundled].map(librarySection).sort();
    files.push(
      { relativeDest: 'LICENSE.txt', absoluteSrc: join(wxt.config.root, 'LICENSE') },
      {
        relativeDest: 'THIRD-PARTY-LICENCES.txt',
        contents: [HEADING, ...libraries, wordData, model].join('\n'),
      },
    );
  });
});

function collectPackages(folders: Set<string>): Plugin {
  return {
    name: 'hatchway:licences',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
      for (const [id, { renderedLength }] of chunks.flatMap((chunk) => Object.entries(chunk.modules))) {
        const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
        if (folder && renderedLength > 0 && !id.startsWith('\0')) folders.add(folder);
      }
    },
  };
}

function librarySection(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = packageManifest.parse(JSON.parse(read('package.json')));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled, and it states no licence.`);
  const text = texts.join('\n') || `Its package names the licence ${license}, and includes no text of it.`;
  return section(`${name} ${version}${license ? ` (${license})` : ''}`, text);
}

function section(title: string, text: string): string {
  return `${RULE}\n${title}\n${RULE}\n\n${text.trim()}\n`;
}
