import type { Plugin } from 'vite';
import { addViteConfig, defineWxtModule } from 'wxt/modules';
import { sourceOf } from '../scripts/model-files';
import { MODEL_FOLDER, TRAINED_FILES } from '../src/analyzers/model/files';

/** The runtime is handed its WebAssembly. Vite would follow the runtime's own URL for it, and bundle further copies. */
const skipRuntimeAssets: Plugin = {
  name: 'hatchway:skip-runtime-assets',
  enforce: 'pre',
  transform: (code, id) =>
    id.includes('/onnxruntime-web/') ? code.replaceAll('import.meta.url', 'location.href') : null,
};

/** Puts the model and its runtime into the extension package. The command reads them there too. */
export default defineWxtModule((wxt) => {
  addViteConfig(wxt, () => ({ plugins: [skipRuntimeAssets] }));
  wxt.hook('build:publicAssets', (_wxt, files) => {
    for (const file of [...TRAINED_FILES, 'runtime.wasm'] as const)
      files.push({ absoluteSrc: sourceOf(file), relativeDest: `${MODEL_FOLDER}/${file}` });
  });
});
