import { type Channel, openChannel } from './channel';
import { watchForApi } from './discovery';
import { createLibraries } from './libraries';
import { type Context, findContexts } from './model-context';
import { pair } from './pairing';
import { createRegistry } from './registry';
import { serveGate } from './tasks';
import { wrapContext } from './wrapper';

/** The gate cannot see into a polyfill, so the page script reports what one lists. */
function reportListing(channel: Channel, context: Context, late: boolean): void {
  const report = async (late: boolean) => {
    const tools = await context.getTools?.().catch(() => undefined);
    if (tools) channel.send({ type: 'listed', names: tools.map((tool) => tool.name), late });
  };
  let isDue = false;
  context.addEventListener?.('toolchange', () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      report(false);
    }, 100);
  });
  if (late) report(true);
}

export function startPage(): void {
  // WebMCP and its polyfills exist in secure contexts only.
  if (!isSecureContext) return;
  pair((line) => {
    const channel = openChannel(line);
    const registry = createRegistry(channel);
    const libraries = createLibraries(channel);
    let guarded: Context | undefined;
    let wrappedShadow: Context | undefined;

    watchForApi((inTime) => {
      const { base, native, shadow } = findContexts();
      if (base && base !== guarded && base !== wrappedShadow) {
        if (!guarded) serveGate(channel, registry, libraries, () => guarded);
        guarded = base;
        if (native) channel.handOver(base);
        else {
          libraries.usePolyfill(base);
          reportListing(channel, base, !inTime);
        }
        wrapContext(base, registry, libraries);
        channel.send({ type: 'api', late: !inTime });
      }
      if (shadow && shadow !== wrappedShadow && shadow !== guarded) {
        wrappedShadow = shadow;
        libraries.wrapShadow(shadow);
      }
      return native;
    });
  });
}
