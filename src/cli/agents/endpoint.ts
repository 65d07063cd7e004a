// What a debugging client can do in a browser, found by being one.
import { type Browser, type Connection, connect } from 'puppeteer-core';
import { STATUS_TOOL } from '../../protocol/own-tools';
import { UsageError } from '../terminal';

/** `reached` are the parts of Hatchway that it could attach to. `id` is absent where the browser shows none of them. */
export type Probe = { browser: number; hasWebMcp: boolean; isGuarded: boolean; id?: string; reached: string[] };

/** No request leaves the browser for it: the answer is put in on the way. */
const TRIAL = 'http://hatchway-doctor.localhost/';
const TRIAL_PAGE = `<title>hatchway doctor</title><script>
  document.modelContext?.registerTool({ name: 'get_time', description: 'Gets the time.', execute: () => 'now' });
</script>`;

export function loopbackUrl(text: string): URL {
  const address = /^\d+$/.test(text) ? `http://127.0.0.1:${text}` : text.includes('://') ? text : `http://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^(?:http|ws):$/.test(url.protocol) || !/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname))
    throw new UsageError('The endpoint must be on this machine, like http://127.0.0.1:9222.');
  return url;
}

/** Hatchway lists its status tool beside a page's own, so that shows whether it guards the page. */
async function tryPage(browser: Browser): Promise<Pick<Probe, 'hasWebMcp' | 'isGuarded'>> {
  const page = await browser.newPage();
  try {
    await page.setRequestInterception(true);
    page.on('request', (request) => request.respond({ contentType: 'text/html', body: TRIAL_PAGE }));
    await page.goto(TRIAL);
    const hasWebMcp = (await page.evaluate('"modelContext" in document')) === true;
    const findStatus = `document.modelContext.getTools().then((tools) => tools.find(({ name }) => name === '${STATUS_TOOL}'))`;
    const isGuarded =
      hasWebMcp && (await page.waitForFunction(findStatus, { timeout: 3000, polling: 100 }).then(Boolean, () => false));
    // Only the worker can answer this, so it is running afterwards. A stopped one would pass for one that is shielded.
    if (isGuarded)
      await page.evaluate(
        `${findStatus}.then((tool) => document.modelContext.executeTool(tool, { approval_id: 'none' }))`,
      );
    return { hasWebMcp, isGuarded };
  } finally {
    await page.close();
  }
}

/** One policy covers both, so the worker speaks for a panel that is closed. */
async function attachable(connection: Connection): Promise<Pick<Probe, 'id' | 'reached'>> {
  const { targetInfos } = await connection.send('Target.getTargets');
  const mayBeOurs = (url: string) => /^chrome-extension:\/\/\w+\/(?:background\.js|sidepanel\.html)$/.test(url);
  const reached = new Set<string>();
  let id: string | undefined;
  for (const target of targetInfos.filter(({ url }) => mayBeOurs(url))) {
    const session = await connection.createSession(target).catch(() => undefined);
    if (!session) continue;
    const named = await session
      .send('Runtime.evaluate', { expression: 'chrome.runtime.getManifest().name' })
      .catch(() => undefined);
    await session.detach().catch(() => {});
    // One that does not say its name may be Hatchway.
    if ((named?.result.value ?? 'Hatchway') !== 'Hatchway') continue;
    reached.add(target.type === 'service_worker' ? 'the worker' : 'the side panel');
    id = new URL(target.url).host;
  }
  return { id, reached: [...reached] };
}

export async function probeEndpoint(url: URL): Promise<Probe> {
  const address = url.protocol === 'ws:' ? { browserWSEndpoint: url.href } : { browserURL: url.origin };
  const browser = await connect({ ...address, defaultViewport: null }).catch((cause) => {
    throw new Error(`No browser answers at ${url.origin}.`, { cause });
  });
  try {
    const version = Number(/\/(\d+)/.exec(await browser.version())?.[1]);
    const page = await tryPage(browser);
    const connection = (await browser.target().createCDPSession()).connection() as Connection;
    return { browser: version, ...page, ...(await attachable(connection)) };
  } finally {
    await browser.disconnect();
  }
}
