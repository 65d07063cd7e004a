import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { layOver160 } from './overlay.js';

export const WITH_HATCHWAY = '.output/chrome-160/hatchway';
/** For the tests that compare Hatchway with a browser that does not have it. */
export const WITHOUT_HATCHWAY = '.output/chrome-160/overlay';

/** Makes a copy of the build whose content scripts begin with the overlay, and an extension that is only the overlay. */
export function setup() {
  const overlay = `(${layOver160})();\n`;
  rmSync('.output/chrome-160', { recursive: true, force: true });
  cpSync('.output/chrome-mv3', WITH_HATCHWAY, { recursive: true });
  for (const script of ['gate.js', 'page.js']) {
    const path = join(WITH_HATCHWAY, script);
    writeFileSync(path, overlay + readFileSync(path, 'utf8'));
  }

  const { content_scripts } = JSON.parse(readFileSync(join(WITH_HATCHWAY, 'manifest.json'), 'utf8'));
  const inPage = { ...content_scripts.find(({ world }) => world === 'MAIN'), js: ['overlay.js'] };
  const manifest = { manifest_version: 3, name: 'Chrome 160', version: '1', content_scripts: [inPage] };
  mkdirSync(WITHOUT_HATCHWAY);
  writeFileSync(join(WITHOUT_HATCHWAY, 'manifest.json'), JSON.stringify(manifest));
  writeFileSync(join(WITHOUT_HATCHWAY, 'overlay.js'), overlay);
}
