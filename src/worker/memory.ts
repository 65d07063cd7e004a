import { CarriedData } from '../analyzers/carried';
import type { RecentRead } from '../approvals/basis';
import { canonical } from '../protocol/canonical';
import type { Card } from '../protocol/card';
import { digestOfText } from '../protocol/digest';
import type { Json } from '../protocol/json';
import type { Receipt } from '../protocol/signals';
import { siteOf } from '../protocol/site';
import type { Sealed } from '../store/sealed';

export type TabRead = RecentRead & { origin: string; inputDigest: string };

type Tab = {
  tabId: number;
  reads: TabRead[];
  /** The tools called last, newest first. */
  recent: string[];
  /** A result that the agent has read, until the person approves a call despite it. */
  flagged?: Card['flaggedBy'];
};

const MOST = { tabs: 100, reads: 20, recent: 10, endings: 1000 };

const confidenceOf = ({ signal }: NonNullable<Tab['flagged']>) => signal?.confidence ?? 1;

export type Memory = ReturnType<typeof openMemory>;

/** What the worker knows for one browser session: about each tab, about carried data, and about earlier requests. */
export function openMemory(sealed: Sealed) {
  const tabs = new Map(sealed.take<Tab>('tab ').map((tab) => [tab.tabId, tab]));
  const endings = new Map(sealed.take<[string, 'ran' | 'rejected'][]>('endings')[0]);
  const carried = new CarriedData(sealed.secret, sealed.take('carried')[0]);
  const session = digestOfText(`session ${sealed.secret}`).slice(0, 16);
  const saveCarried = () => sealed.saveSoon('carried', () => carried.toJSON());
  const saveTab = (tabId: number) => sealed.save(`tab ${tabId}`, tabs.get(tabId)).catch(() => {});

  function change(tabId: number, changes: (tab: Tab) => Partial<Tab>): void {
    const tab = tabs.get(tabId) ?? { tabId, reads: [], recent: [] };
    tabs.delete(tabId);
    tabs.set(tabId, { ...tab, ...changes(tab) });
    sealed.saveSoon(`tab ${tabId}`, () => tabs.get(tabId));
    // Dropping a flag would let a call through that should ask.
    const oldest = tabs.size > MOST.tabs && [...tabs.values()].find((other) => !other.flagged);
    if (oldest && tabs.delete(oldest.tabId)) saveTab(oldest.tabId);
  }

  return {
    carried,
    /** Names a tab beyond this session, in which its id may be used again. */
    tabKey: (tabId: number) => `${session} ${tabId}`,
    /** Keyed, because a request's digest reaches the log and a plain digest of a PIN can be guessed. */
    callKey: (parts: Json) => digestOfText(sealed.secret + canonical(parts)),

    remember(site: string, origin: string, result: Json, input: Json | undefined): void {
      if (carried.remember(site, origin, result, Date.now(), input)) saveCarried();
    },

    reads: (tabId: number, origin: string) => tabs.get(tabId)?.reads.filter((read) => read.origin === origin) ?? [],
    noteRead(tabId: number, read: TabRead): void {
      const isOther = ({ origin, tool, inputDigest }: TabRead) =>
        origin !== read.origin || tool !== read.tool || inputDigest !== read.inputDigest;
      change(tabId, ({ reads }) => ({ reads: [...reads.filter(isOther), read].slice(-MOST.reads) }));
    },

    recent: (tabId: number) => tabs.get(tabId)?.recent ?? [],
    noteCall(tabId: number, name: string): void {
      if (tabs.get(tabId)?.recent[0] === name) return;
      change(tabId, ({ recent }) => ({
        recent: [name, ...recent.filter((other) => other !== name)].slice(0, MOST.recent),
      }));
    },

    setFlag(tabId: number, flagged: Tab['flagged']): void {
      const before = tabs.get(tabId)?.flagged;
      if (flagged && before && confidenceOf(before) >= confidenceOf(flagged)) return;
      change(tabId, () => ({ flagged }));
      saveTab(tabId);
    },
    flaggedBy: (tabId: number) => tabs.get(tabId)?.flagged,
    flagReceipt(tabId: number): Receipt {
      const flagged = tabs.get(tabId)?.flagged;
      const signals = flagged ? [{ type: 'tab.flagged_result' as const, confidence: confidenceOf(flagged) }] : [];
      return { analyzer: 'tab', version: 1, digest: '', covers: ['tab.flagged_result'], signals };
    },

    earlier: (key: string) => endings.get(key),
    noteEnding(key: string, ending: 'ran' | 'rejected'): void {
      endings.delete(key);
      endings.set(key, ending);
      for (const [oldest] of endings) if (endings.size > MOST.endings) endings.delete(oldest);
      sealed.save('endings', [...endings]).catch(() => {});
    },

    keepTabs(open: Set<number>): void {
      for (const tabId of [...tabs.keys()]) if (!open.has(tabId) && tabs.delete(tabId)) saveTab(tabId);
    },
    forgetSite(site: string): void {
      carried.forget(site);
      saveCarried();
      for (const tabId of [...tabs.keys()])
        change(tabId, ({ reads }) => ({ reads: reads.filter((read) => siteOf(read.origin) !== site) }));
    },
  };
}
