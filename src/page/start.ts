import { createApiReport } from './api-report';
import { openChannel } from './channel';
import { watchForApi } from './discovery';
import { watchHooks } from './hooks';
import { createLibraries } from './libraries';
import { type Context, findContexts } from './model-context';
import { canWrap } from './other-apis';
import { pair } from './pairing';
import { createRegistry } from './registry';
import { serveGate } from './tasks';

import { wrapContext } from './wrapper';

export function startPage(): void {
  // WebMCP and its polyfills exist in secure contexts only.
  if (!isSecureContext) return;
  pair((line) => {
    const channel = openChannel(line);
    const registry = createRegistry(channel);
    const libraries = createLibraries(channel);

    const hooks = watchHooks(channel);
    let guarded: Context | undefined;
    let wrappedShadow: Context | undefined;
    let refused: Context | undefined;
    const report = createApiReport(channel, () => lookAgain());

    const lookAgain = watchForApi((inTime) => {
      const { base, native, shadow } = findContexts();
      const isNew = (context?: Context): context is Context =>
        !!context && context !== guarded && context !== wrappedShadow && context !== refused;
      // What gets past the wrapper of the browser's own context, the gate finds by itself.
      if (isNew(base) && !native && !canWrap(base, () => findContexts().base)) {
        refused = base;
        report.unwrapped();
        report.followListing(base, true);
      }
      if (isNew(base)) {
        if (!guarded) serveGate(channel, registry, hooks, libraries, () => guarded);
        guarded = base;
        if (native) channel.handOver(base);
        else {
          libraries.usePolyfill(base);
          report.followListing(base, !inTime);
        }
        wrapContext(base, registry, libraries);
        report.watchWrapper(base);
        channel.send({ type: 'api', late: !inTime });
      }
      if (isNew(shadow) && !canWrap(shadow, () => findContexts().shadow)) report.unwrapped();
      else if (isNew(shadow) && guarded) {
        wrappedShadow = shadow;
        libraries.wrapShadow(shadow, guarded);
        report.watchWrapper(shadow);
        if (!inTime) report.checkEmpty(shadow);
      }
      return native;
    });
  });
}
