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

/** Libraries that most calls never need, with the exports that the worker uses. */
const DEFERRED: Record<string, string[]> = {
  ibantools: ['countrySpecs', 'isValidIBAN'],
  microdiff: ['default'],
  tldts: ['getDomain'],
};
const [REAL, STAND_IN] = ['\0real:', '\0stand-in:'];

function standIns(library: string, names: string[]): string {
  const exports = names.map((name, at) => `const _${at} = standIn('${name}'); export { _${at} as ${name} };`);
  return `function standIn(name) {
    const real = () => hatchwayParts.require('${library}.js')[name];
    return new Proxy(function () {}, {
      apply: (_, self, args) => Reflect.apply(real(), self, args),
      construct: (_, args) => Reflect.construct(real(), args),
      get: (_, key) => real()[key],
    });
  }
  ${exports.join('\n')}`;
}

/** Their callers cannot wait for an `import()`, so the worker gets stand-ins that load the library at their first use. */
const deferLibraries: Plugin = {
  name: 'hatchway:deferred-libraries',
  enforce: 'pre',
  buildStart() {
    for (const library of Object.keys(DEFERRED)) {
      const fileName = `worker/${library}.js`;
      this.emitFile({ type: 'chunk', id: REAL + library, fileName, preserveSignature: 'strict' });
    }
  },
  resolveId(id, importer) {
    if (id.startsWith(REAL)) return id;
    return Object.hasOwn(DEFERRED, id) && importer !== REAL + id ? STAND_IN + id : null;
  },
  load(id) {
    for (const [library, names] of Object.entries(DEFERRED)) {
      if (id === REAL + library) return `export { ${names.join(', ')} } from '${library}';`;
      if (id === STAND_IN + library) return standIns(library, names);
    }
    return null;
  },
};

/** The worker parses rules and decodes no file. The decoder's library is CommonJS, which a bundler keeps unless told. */
const dropUnusedDecoder: Plugin = {
  name: 'hatchway:unused-decoder',
  transform: (_code, id) => (/\/decode-text\.ts$|\/encoding-japanese\//.test(id) ? { moduleSideEffects: false } : null),
};

const nameOf = (path: string) => JSON.stringify(path.split('/').at(-1));

/** The browser reads an ASCII script sooner. In a `String.raw` the escape stays as written, so those must be patterns. */
const inAscii = (code: string) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

const wrapParts: Plugin = {
  name: 'hatchway:worker-parts',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
    const bodyOf = ({ fileName, code }: (typeof chunks)[number]) =>
      `hatchwayParts.bodies[${nameOf(fileName)}] = function (require, exports) {${inAscii(code)}\n};`;
    const main = chunks.find(({ fileName }) => !fileName.startsWith('worker/'));
    if (!main) return;
    // The bundler puts its own helpers into a part once another part needs them too.
    const needed = chunks.filter(({ fileName }) => main.imports.includes(fileName));
    const parts = chunks.filter((chunk) => chunk !== main && !needed.includes(chunk));
    for (const part of parts) part.code = bodyOf(part);
    for (const { fileName } of needed) delete bundle[fileName];
    main.code = [
      loader(parts.map(({ fileName }) => `/${fileName}`)),
      ...[...needed, main].map(bodyOf),
      `hatchwayParts.require(${nameOf(main.fileName)});\n`,
    ].join('\n');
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
    plugins?.push(deferLibraries, dropUnusedDecoder, wrapParts);
  });
});
