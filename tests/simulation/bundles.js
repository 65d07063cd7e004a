// The real worker and the real gate, each built as a function of the globals that it uses.
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

// Chrome has it, and Node only from version 22.
Promise.withResolvers ??= () => {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
};

const source = (path) => JSON.stringify(fileURLToPath(new URL(`../../src/${path}`, import.meta.url)));

/** What stands in for the browser, the database and the classifier of definitions. */
const STAND_INS = [
  [/^wxt\/browser$/, 'export const browser = outside.browser;'],
  [/\/database$/, 'export const openDatabase = () => outside.database();'],
  [/\/packaged-model$/, 'export const analyzeRisk = (definition, digest) => outside.risk(definition, digest);'],
];

async function bundle(entry, globals) {
  const plugin = {
    name: 'simulation',
    enforce: 'pre',
    resolveId(id) {
      const index = STAND_INS.findIndex(([pattern]) => pattern.test(id));
      return id.endsWith('simulated-entry') ? '\0entry' : index < 0 ? null : `\0stand-in ${index}`;
    },
    load: (id) => (id === '\0entry' ? entry : id.startsWith('\0stand-in') ? STAND_INS[id.split(' ')[1]][1] : null),
  };
  const lib = { entry: 'simulated-entry', formats: ['iife'], name: 'exported' };
  const options = { lib, write: false, minify: false };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', plugins: [plugin], build: options });
  return new Function(`{ ${globals} }`, `${output[0].code}; return exported;`);
}

const SHARED = 'setTimeout, clearTimeout, Date, crypto, console, location';

export const loadWorker = await bundle(
  `export { startWorker } from ${source('worker/start.ts')};
  export { ANALYZER_VERSION } from ${source('analyzers/risk-analyzer.ts')};
  export { preset } from ${source('policy/presets.ts')};
  export { versioned } from ${source('policy/ruleset.ts')};`,
  `${SHARED}, outside, BroadcastChannel, IDBKeyRange, globalThis`,
);

export const loadGate = await bundle(
  `export { createGate } from ${source('gate/gate.ts')};
  export { onWorkerMessage } from ${source('gate/worker-link.ts')};`,
  `${SHARED}, chrome, window, document, performance, addEventListener, CSS, HTMLFormElement`,
);
