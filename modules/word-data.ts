import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineWxtModule } from 'wxt/modules';
import { compileWordData, VECTORS_FOLDER } from '../scripts/word-data/compile';
import { WORD_DATA_PATH } from '../src/routing/word-data';

/** Puts the routing word data, and the licences that must travel with it, into the extension package. */
export default defineWxtModule((wxt) => {
  wxt.hook('prepare:publicPaths', (_wxt, paths) => {
    paths.push(WORD_DATA_PATH);
  });
  wxt.hook('build:publicAssets', async (_wxt, files) => {
    // A generated asset can only be text, so the data goes through a file.
    const absoluteSrc = join(wxt.config.wxtDir, 'words.bin');
    await mkdir(wxt.config.wxtDir, { recursive: true });
    await writeFile(absoluteSrc, compileWordData());
    files.push(
      { absoluteSrc, relativeDest: WORD_DATA_PATH },
      { absoluteSrc: fileURLToPath(new URL('NOTICE.txt', VECTORS_FOLDER)), relativeDest: 'routing/NOTICE.txt' },
    );
  });
});
