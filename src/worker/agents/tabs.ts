// The tabs and documents that an agent may use.
import { type Browser, browser } from 'wxt/browser';
import { redactText } from '../../analyzers/redact';
import { siteOf } from '../../protocol/site';
import type { Place } from '../../protocol/tool';
import type { Core } from '../core';
import { withAgent } from '../gates/caller';
import type { GateDocument } from '../gates/gate';
import { wakeAllGates } from '../injection';
import { pause } from '../waiting';
import type { Asked } from './server';

export type Tab = { id: number; windowId: number; url: string; title: string; place: Place };

const LONGEST_TITLE = 200;
/** For the greetings of gates that have just been woken. */
const GREETING_MS = 100;

const surveys = new WeakMap<Core, Promise<unknown>>();

/** Gates stay connected to the worker that they have greeted, so each worker wakes them once. */
function survey(core: Core): Promise<unknown> {
  const woken = () => wakeAllGates().then(() => pause(GREETING_MS));
  const done =
    surveys.get(core) ??
    woken().then(() => Promise.race([Promise.all(core.documents.gates().map(core.documents.whole)), pause(2000)]));
  surveys.set(core, done);
  return done;
}

/** Those that have tools, the top one first. */
export async function documentsIn({ core, agent }: Asked, tabId: number): Promise<GateDocument[]> {
  await survey(core);
  return core.documents
    .all()
    .filter((document) => document.tabId === tabId && document.tools.size > 0)
    .map((document) => withAgent(document, agent.name))
    .filter(({ place }) => core.agents.mayUse(place))
    .sort((a, b) => a.frameId - b.frameId);
}

export function placeAt(url: string, agent: string): Place {
  const origin = URL.parse(url)?.origin ?? 'null';
  return { origin, topOrigin: origin, frame: 'top', agent };
}

/** A tab is an agent's own only on the site that it opened: the person may go on browsing in it. */
export const ownTabKey = (core: Core, tabId: number, url: string) =>
  core.session.keyOf([tabId, siteOf(URL.parse(url)?.origin ?? '')]);

async function usable(
  asked: Asked,
  { id, windowId, url = '', title = '', incognito }: Browser.tabs.Tab,
): Promise<Tab | undefined> {
  const { core, agent } = asked;
  const place = placeAt(url, agent.name);
  if (id === undefined || incognito || !core.agents.mayUse(place)) return undefined;
  const isOwn = core.agents.named(agent.name)?.opened?.includes(ownTabKey(core, id, url));
  return isOwn || (await documentsIn(asked, id)).length ? { id, windowId, url, title, place } : undefined;
}

/** A tab in scope that has tools, or that this agent opened. The person's other tabs are not there for it. */
export async function usableTab(asked: Asked, tabId: number): Promise<Tab | undefined> {
  const tab = tabId >= 0 && tabId < 2 ** 31 && (await browser.tabs.get(tabId).catch(() => undefined));
  return tab ? usable(asked, tab) : undefined;
}

export const shownTab = ({ id, url, title }: Tab) => ({
  tab: id,
  url: redactText(url),
  title: redactText(title.slice(0, LONGEST_TITLE)),
});

export async function listTabs(asked: Asked) {
  const tabs = await Promise.all((await browser.tabs.query({})).map((tab) => usable(asked, tab)));
  return { tabs: tabs.flatMap((tab) => (tab ? shownTab(tab) : [])) };
}
