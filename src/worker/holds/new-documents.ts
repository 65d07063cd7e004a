import { browser } from 'wxt/browser';

/** A site is a registrable domain, a bare host or an IP address. Other sites have no pattern, and are told once loaded. */
function patternsOf(sites: string[]): string[] {
  return sites.flatMap((site) => {
    if (/^(?:[\d.]+|\[[\da-f:]+\])$/.test(site)) return `*://${site}/*`;
    return /^[a-z\d.-]+$/.test(site) ? `*://*.${site}/*` : [];
  });
}

/**
 * Has each document that loads during a hold ask whether it is under it, from its very start. The top page of a `held`
 * site takes no input until it knows. A frame may be of any site, so all frames ask.
 */
export async function holdNewDocuments(watched: string[], held: string[]): Promise<void> {
  // Regular and incognito workers share the registered scripts.
  const idOf = (name: string) => `${name} ${browser.extension.inIncognitoContext}`;
  const scripts = [
    { name: 'hold-page', matches: patternsOf(held), allFrames: false },
    { name: 'hold-frame', matches: watched.length ? ['<all_urls>'] : [], allFrames: true },
  ].map(({ name, ...where }) => ({ id: idOf(name), js: [`${name}.js`], ...where }));
  const ids = (await browser.scripting.getRegisteredContentScripts({ ids: scripts.map(({ id }) => id) })).map(
    ({ id }) => id,
  );
  const wanted = scripts.filter(({ matches }) => matches.length);
  const [kept, added] = [true, false].map((isKnown) => wanted.filter(({ id }) => ids.includes(id) === isKnown));
  const gone = ids.filter((id) => !wanted.some((script) => script.id === id));
  const always = { runAt: 'document_start', persistAcrossSessions: false, matchOriginAsFallback: true } as const;
  await Promise.all([
    gone.length && browser.scripting.unregisterContentScripts({ ids: gone }),
    kept?.length && browser.scripting.updateContentScripts(kept),
    added?.length && browser.scripting.registerContentScripts(added.map((script) => ({ ...script, ...always }))),
  ]);
}
