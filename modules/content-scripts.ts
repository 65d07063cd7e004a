import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { minify } from 'terser';
import { minify as minifyWithOxc } from 'vite';
import { defineWxtModule } from 'wxt/modules';

/** These two are parsed in every frame of every page. */
const SCRIPTS = ['gate', 'page'];
const MOST_BYTES = 40_000;

/** Members that are used within one script only, so that they can be given short names. None may cross a boundary. */
const PRIVATE_MEMBERS = `
  inputBytes inputDepth definitionBytes definitionDepth catalogBytes resultBytes toolsPerDocument ruleFileBytes
  pendingPerSite callsPerSitePerMinute flatTools longestStatusWait requestLife repeatAfterCollection outcomeLife
  fieldDescription objection controller controls onListing readForm onSubmit approved setWorkingSet setHidden setListing
  isOpen isRouted isRetired isCurrent revision retell refresh releaseAll release tickets sendNow drained restart changed
  checkSoon compare inTurn admit askOnce tell extraMs fromPage isMirroring hasShadow takeBeneath usePolyfill wrapShadow
  handOver follower pending registered committed response characters current runner shelf called lists send start remove state
  definition schema connected native shadow base submitted item begin preview drop number useApi hasPolyfill context onChange
  departure isLeaving whenStaying unlessLeaving cameBack settled link sync scan receive wake`;

/** Globals that the gate names often. Passed in as parameters, they get short names too. */
const GATE_GLOBALS =
  'document,window,location,Object,Promise,JSON,Reflect,Array,Map,Set,Error,setTimeout,addEventListener';

/** Minifies the content scripts harder than the rest, and fails the build if they are too large together. */
export default defineWxtModule((wxt) => {
  const regex = new RegExp(`^(${PRIVATE_MEMBERS.trim().split(/\s+/).join('|')})$`);
  const compress = { passes: 3, hoist_funs: true, keep_fargs: false, unsafe_arrows: true, unsafe_methods: true };

  // In place of WXT's wrapper, whose error logging is empty in a production build.
  wxt.hook('vite:build:extendConfig', ([entrypoint], config) => {
    if (!entrypoint || !SCRIPTS.includes(entrypoint.name)) return;
    const start = `import script from ${JSON.stringify(entrypoint.inputPath)}; script.main();`;
    const transform = (_code: string, id: string) => (id.includes('wxt-unlisted-script-entrypoint') ? start : null);
    config.plugins?.push({ name: 'bare-start', transform });
  });

  wxt.hook('build:done', async ({ config }) => {
    if (config.mode !== 'production') return;
    let bytes = 0;
    for (const name of SCRIPTS) {
      const path = join(config.outDir, `${name}.js`);
      const mangled = await minify(await readFile(path, 'utf8'), {
        ecma: 2020,
        enclose: name === 'gate' && `${GATE_GLOBALS}:${GATE_GLOBALS}`,
        compress,
        mangle: { properties: { regex, builtins: true } },
      });
      // Each of the two minifiers finds what the other leaves.
      const { code } = await minifyWithOxc(path, mangled.code ?? '');
      await writeFile(path, code);
      bytes += Buffer.byteLength(code);
    }
    if (bytes >= MOST_BYTES)
      throw new Error(`The content scripts are ${bytes} bytes, and must stay under ${MOST_BYTES}.`);
  });
});
