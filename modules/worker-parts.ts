import type { Plugin } from 'vite';
import { defineWxtModule } from 'wxt/modules';

/** `names` are the files of the parts. The browser lets a worker load later only what it loaded while it was installed. */
const loader = (names: string[]) => `const hatchwayParts = (() => {
  const [bodies, loaded] = [{}, {}];
  function require(path) {
    const name = path.split('/').at(-1);
    if (!bodies[name]) importScripts('/worker/' + name);
    if (!loaded[name]) bodies[name](require, (loaded[name] = {}));
    return loaded[name];
  }
  addEventListener('install', () => importScripts(...${JSON.stringify(names)}));
  return { bodies, require };
})();`;

const SUFFIX_LIST = 'suffix-list.js';

/** `siteOf` cannot wait for an `import()`, so the worker gets a `tldts` that loads the real one at its first use. */
const deferSuffixList: Plugin = {
  name: 'hatchway:suffix-list',
  enforce: 'pre',
  buildStart() {
    this.emitFile({
      type: 'chunk',
      id: '\0real-tldts',
      fileName: `worker/${SUFFIX_LIST}`,
      preserveSignature: 'strict',
    });
  },
  resolveId(id, importer) {
    if (id === '\0real-tldts') return id;
    return id === 'tldts' && importer !== '\0real-tldts' ? '\0deferred-tldts' : null;
  },
  load(id) {
    if (id === '\0real-tldts') return "export { getDomain } from 'tldts';";
    if (id !== '\0deferred-tldts') return null;
    return `export const getDomain = (...args) => hatchwayParts.require('${SUFFIX_LIST}').getDomain(...args);`;
  },
};

const wrapParts: Plugin = {
  name: 'hatchway:worker-parts',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
    const parts = chunks.map(({ fileName }) => `/${fileName}`).filter((path) => path.startsWith('/worker/'));
    for (const chunk of chunks) {
      const name = JSON.stringify(chunk.fileName.split('/').at(-1));
      const body = `hatchwayParts.bodies[${name}] = function (require, exports) {${chunk.code}\n};`;
      chunk.code = parts.includes(`/${chunk.fileName}`)
        ? body
        : `${loader(parts)}\n${body}\nhatchwayParts.require(${name});\n`;
    }
  },
};

/**
 * A stopped worker reads its script again while a call waits, and a service worker has no `import()`. So what the
 * source loads with `import()` is built as separate scripts, which `importScripts` loads at their first use.
 */
export default defineWxtModule((wxt) => {
  wxt.hook('vite:build:extendConfig', ([entrypoint], { build, plugins }) => {
    if (entrypoint?.type !== 'background' || !build?.lib || !build.rollupOptions) return;
    build.lib.formats = ['cjs'];
    // Whatever the worker needs at its start then stays in its own script.
    build.rollupOptions.preserveEntrySignatures = false;
    Object.assign(build.rollupOptions.output ?? {}, {
      dynamicImportInCjs: false,
      chunkFileNames: 'worker/[name]-[hash].js',
    });
    plugins?.push(deferSuffixList, wrapParts);
  });
});
