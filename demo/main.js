import { startConsole } from './console/console.js';
import { seed } from './shop/seed.js';
import { createStore } from './shop/store.js';
import { catalog, define } from './tools/catalog.js';
import { handleCreditForm } from './tools/credit-form.js';
import { showBackOffice } from './ui/back-office.js';
import { showSwitches } from './ui/switches.js';

const options = new URLSearchParams(location.search);
const store = createStore(seed());

showSwitches(options);
showBackOffice(store);
handleCreditForm(document.querySelector('#credit-form'), store);

if (document.modelContext) {
  const staged = options.get('mode') === 'staged' ? await import('./staged.js') : undefined;
  await Promise.all(
    catalog(options.get('catalog')).map((tool) =>
      document.modelContext.registerTool({
        ...define(tool, store),
        ...(staged && { hatchway: staged.hooks(tool, store) }),
      }),
    ),
  );
  startConsole(document.modelContext);
}
document.body.dataset.webmcp = document.modelContext ? 'ready' : 'missing';
