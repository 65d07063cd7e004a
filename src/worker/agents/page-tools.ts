// `open_page` and `read_page`.
import { browser } from 'wxt/browser';
import type { AgentReply } from '../../protocol/agent-messages';
import { agentRefusal } from '../../protocol/agent-refusals';
import type { InputOf } from '../../protocol/agent-tools';
import { answerOf } from '../../protocol/answer';
import type { JsonObject } from '../../protocol/json';
import { pause, within } from '../waiting';
import { callOwn } from './own-gate';
import type { Asked } from './server';
import { documentsIn, ownTabKey, placeAt, shownTab, usableTab } from './tabs';
import { visibleText } from './visible-text';

const LONGEST_TEXT = 50_000;
const MOST_OPENED = 200;
/** A page's tools have settled once their number has stood still this long. One with none, or that still loads, is given longer. */
const SETTLING = { step: 100, still: 300, empty: 1200, loading: 3000, most: 20_000 };

const OPEN = {
  name: 'open_page',
  description: "Hatchway's own tool: the agent opens this address in your browser, where you are signed in.",
};
const READ = { name: 'read_page', description: "Hatchway's own tool: the agent reads this page's visible text." };

async function settle(asked: Asked, tabId: number): Promise<number> {
  let [count, still] = [0, 0];
  for (let waited = 0; waited < SETTLING.most; waited += SETTLING.step) {
    await pause(SETTLING.step);
    const { status, pendingUrl } = await browser.tabs.get(tabId);
    const now = (await documentsIn(asked, tabId)).reduce((sum, { tools }) => sum + tools.size, 0);
    const isLoaded = status === 'complete';
    still = now === count && !pendingUrl && (isLoaded || now > 0) ? still + SETTLING.step : 0;
    count = now;
    if (still >= (isLoaded ? (count ? SETTLING.still : SETTLING.empty) : SETTLING.loading)) break;
  }
  return count;
}

/** Names the top document of a tab, with its address. One that is frozen or shows a dialog does not answer. */
async function pageIn(tabId: number): Promise<string | undefined> {
  const injection = { target: { tabId }, func: () => location.href, injectImmediately: true };
  const [frame] = (await within(SETTLING.empty, browser.scripting.executeScript(injection))) ?? [];
  return frame && `${frame.documentId} ${frame.result}`;
}

async function open(asked: Asked, url: string, given: number | undefined): Promise<JsonObject | undefined> {
  const { core, agent } = asked;
  if (given !== undefined && !(await usableTab(asked, given))) return undefined;
  const before = given === undefined ? undefined : await pageIn(given);
  const { id = -1 } =
    (await (given === undefined ? browser.tabs.create({ url }) : browser.tabs.update(given, { url }))) ?? {};
  const tools = await settle(asked, id).catch(() => {
    throw new Error('The address is a download, or its tab was closed.');
  });
  if (before && !before.endsWith(` ${url}`) && before === (await pageIn(id)))
    throw new Error('The tab is still on its old page: the address gave no page, or the user chose to stay.');
  const { url: reached } = await browser.tabs.get(id);
  if (!reached || reached === 'about:blank') throw new Error('The address gave no page.');
  const key = ownTabKey(core, id, reached);
  await core.agents.note(agent.name, ({ opened = [] }) => ({
    opened: [...new Set([...opened, key])].slice(-MOST_OPENED),
  }));
  const tab = await usableTab(asked, id);
  if (!tab) throw new Error('The address led to a site that this agent may not use.');
  if (!tools) await visibleText(id, 0);
  return { ...shownTab(tab), tools };
}

/** What goes wrong in one of these tools is Hatchway's to tell, and not a site's. */
async function answered(tool: string, replying: Promise<AgentReply>): Promise<AgentReply> {
  const reply = await replying;
  if (!('site' in reply) || reply.site.kind !== 'threw') return reply;
  return { own: answerOf(tool, 'page_failed', ['FAILED', reply.site.message, 'Check the address, or tell the user.']) };
}

export async function openPage(asked: Asked, input: InputOf<'open_page'>): Promise<AgentReply> {
  const { agent } = asked;
  const url = URL.parse(input.url);
  if (!url || !/^https?:$/.test(url.protocol)) return { own: agentRefusal(OPEN.name, 'bad_address') };
  const given = input.tab === undefined ? undefined : await usableTab(asked, input.tab);
  if (input.tab !== undefined && !given) return { own: agentRefusal(OPEN.name, 'no_such_tab') };
  const tab = {
    id: given?.id ?? -1,
    windowId: given?.windowId ?? -1,
    url: url.href,
    place: placeAt(url.href, agent.name),
  };
  const risk = given
    ? ({ risk: 'WRITE', reason: 'It replaces the page of a tab.' } as const)
    : ({ risk: 'READ', reason: 'It opens a page in a new tab.' } as const);
  const run = () => open(asked, url.href, given?.id);
  // A tab's id is left out of what is judged: it comes back in results, and would pass for data of that site.
  return answered(OPEN.name, callOwn(asked, tab, { definition: OPEN, ...risk, run }, { url: input.url }));
}

export async function readPage(asked: Asked, input: InputOf<'read_page'>): Promise<AgentReply> {
  const tab = await usableTab(asked, input.tab);
  if (!tab) return { own: agentRefusal(READ.name, 'no_such_tab') };
  const run = async () => {
    const { origin, text = '' } = await visibleText(tab.id, LONGEST_TEXT);
    if (origin !== tab.place.origin) return undefined;
    return { ...shownTab(tab), text: text.slice(0, LONGEST_TEXT), truncated: text.length > LONGEST_TEXT };
  };
  const tool = { definition: READ, risk: 'READ', reason: 'It only reads the page.', run } as const;
  return answered(READ.name, callOwn(asked, tab, tool, {}));
}
