// What the browser can tell of the page behind a card: its text and a picture. None of it ever goes to an agent.
import { type Browser, browser } from 'wxt/browser';
import { recordsIn } from '../../analyzers/stakes/basis';
import { givesDate, hasAmount } from '../../analyzers/stakes/kinds';
import { pageFactsOf } from '../../analyzers/stakes/page-facts';
import { type Row, rowsOf } from '../../analyzers/stakes/page-rows';
import type { Page, Request } from '../../calls/call';
import type { PageFacts, PageText } from '../../protocol/stakes';
import type { Gate } from '../gates/gate';
import { pause, within } from '../waiting';

export type PageLook = { title: string; width: number; at: number; rows: Row[] };

/** A page that shows a dialog runs no script, and a window that is not drawn gives no picture. */
const PATIENCE_MS = { text: 5000, picture: 1000 };
const LONGEST_PICTURE = 1_500_000;
/** The browser takes two pictures a second at most. */
const PICTURE_MS = 550;

async function read(target: Browser.scripting.InjectionTarget): Promise<PageLook | undefined> {
  const injection = browser.scripting.executeScript({ target, files: ['/page-text.js'], injectImmediately: true });
  // It comes from Hatchway's own script, in a world that the page cannot reach.
  const text = (await within(PATIENCE_MS.text, injection))?.[0]?.result as PageText | undefined;
  return text
    ? { title: text.title, width: text.width, at: Date.now(), rows: text.body ? rowsOf(text.body) : [] }
    : undefined;
}

/** A payment frame often shows no sum, and leaves the total to the page around it. */
export async function lookAt({ tabId, documentId, frameId }: Page): Promise<PageLook | undefined> {
  const own = await read({ tabId, documentIds: [documentId] });
  if (!own || frameId === 0 || own.rows.some(({ text }) => hasAmount(text))) return own;
  const top = await read({ tabId, frameIds: [0] });
  return top?.rows.some(({ isTotal }) => isTotal) ? top : own;
}

/** A staged copy says what is at stake better than the page around it does. */
export function factsOfPage({ rows, ...look }: PageLook, { input, tool, why }: Request, isStaged = false): PageFacts {
  const subject = { names: recordsIn(input), form: why.definition.form && tool, givesDate: givesDate(input) };
  return { ...look, facts: isStaged ? [] : pageFactsOf(rows, subject) };
}

/** The browser gives that of a window's active tab, so the tab must be the active one before and after. */
async function capture(tabId: number): Promise<string | undefined> {
  const { active, windowId } = await browser.tabs.get(tabId);
  if (!active) return undefined;
  const take = () => browser.tabs.captureVisibleTab(windowId, { format: 'jpeg', quality: 60 });
  const picture = await take().catch(() => pause(PICTURE_MS).then(take));
  return picture.length <= LONGEST_PICTURE && (await browser.tabs.get(tabId)).active ? picture : undefined;
}

const taking = new WeakMap<Gate, Promise<string | undefined>>();

/** Requests that ask at the same moment, as those of a plan do, share one. */
export function pictureOf(gate: Gate): Promise<string | undefined> {
  const picture =
    taking.get(gate) ?? within(PATIENCE_MS.picture, capture(gate.tabId)).finally(() => taking.delete(gate));
  taking.set(gate, picture);
  return picture;
}
