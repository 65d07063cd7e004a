import { runnerImport } from 'vite';
import { addViteConfig, defineWxtModule } from 'wxt/modules';

const TABLE = '/src/analyzers/risk/lexicon-table.ts';

/** Builds the lexicon's table once, here, and not in each worker that starts while a call waits. */
export default defineWxtModule((wxt) => {
  async function load(id: string): Promise<string | null> {
    if (!id.endsWith(TABLE)) return null;
    const { module } = await runnerImport<{ default: unknown }>(id);
    return `export default JSON.parse(${JSON.stringify(JSON.stringify(module.default))});`;
  }
  addViteConfig(wxt, () => ({ plugins: [{ name: 'hatchway:lexicon-table', load }] }));
});
