import { defineConfig } from 'vite';

/** Bundles the `hatchway` command with its libraries, so that the package installs with no dependency. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/hatchway.ts',
    target: 'node20.19',
    outDir: 'dist/cli',
    license: { fileName: 'THIRD-PARTY-LICENCES.md' },
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
