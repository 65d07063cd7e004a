import { type Channel, openChannel } from './channel';
import { watchForApi } from './discovery';
import { createLibraries, type Libraries } from './libraries';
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

function guardContext(channel: Channel, context: Context, native: boolean, late: boolean): Libraries {
  const registry = createRegistry(channel);
  const libraries = createLibraries(channel);
  if (native) channel.handOver(context);
  else {
    libraries.usePolyfill(context);
    reportListing(channel, context, late);
  }
  wrapContext(context, registry, libraries);
  serveGate(channel, registry, libraries, context);
  channel.send({ type: 'api', late });
  return libraries;
}

export function startPage(): void {
  // WebMCP and its polyfills exist in secure contexts only.
  if (!isSecureContext) return;
  pair((line) => {
    const channel = openChannel(line);
    let libraries: Libraries | undefined;
    watchForApi((inTime) => {
      const { base, native, shadow } = findContexts();
      if (!base) return false;
      libraries ??= guardContext(channel, base, native, !inTime);
      if (shadow) libraries.wrapShadow(shadow);
      return !!shadow;
    });
  });
}
