import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { defineWxtModule } from 'wxt/modules';

/** These two are parsed in every frame of every page. */
const SCRIPTS = ['gate', 'page'];
const MOST_BYTES = 64_000;

/** Builds the content scripts without WXT's wrapper, and fails the build if they are too large together. */
export default defineWxtModule((wxt) => {
  // The wrapper's error logging is empty in a production build.
  wxt.hook('vite:build:extendConfig', ([entrypoint], config) => {
    if (!entrypoint || !SCRIPTS.includes(entrypoint.name)) return;
    const start = `import script from ${JSON.stringify(entrypoint.inputPath)}; script.main();`;
    const transform = (_code: string, id: string) => (id.includes('wxt-unlisted-script-entrypoint') ? start : null);
    config.plugins?.push({ name: 'bare-start', transform });
  });

  wxt.hook('build:done', async ({ config }) => {
    if (config.mode !== 'production') return;
    let bytes = 0;
    for (const name of SCRIPTS) bytes += (await stat(join(config.outDir, `${name}.js`))).size;
    if (bytes >= MOST_BYTES)
      throw new Error(`The content scripts are ${bytes} bytes, and must stay under ${MOST_BYTES}.`);
  });
});
