import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Bundles the `hatchway` command. All but the package's few `dependencies` are built in. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'src/cli/hatchway.ts',
    target: 'node20.19',
    outDir: 'dist/cli',
    license: { fileName: 'THIRD-PARTY-LICENCES.md' },
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
