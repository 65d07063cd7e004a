import { type Book, openBook } from '../approvals/book';
import { type Desk, openDesk } from '../approvals/desk';
import type { Request } from '../approvals/request';
import type { PanelState } from '../protocol/panel-state';
import { siteOf } from '../protocol/site';
import { type Database, openDatabase } from '../store/database';
import { LogError } from '../store/log/log-error';
import { type Log, openLog } from '../store/log/writer';
import { openSealed, type Sealed } from '../store/sealed';
import { type Counters, openCounters } from './calls/counters';
import { execute, recheck } from './calls/recheck';
import { type Analyses, openAnalyses } from './gates/analyses';
import { createDocuments, type Documents } from './gates/documents';
import { handOnSites } from './gates/known-sites';
import { type Grants, openGrants } from './grants';
import { stopLookingEarlyOn } from './injection';
import { openUpkeep, type Upkeep } from './log-upkeep/upkeep';
import { type Memory, openMemory } from './memory';
import { openPasskey, type PasskeyKeeper } from './passkey';
import { createPins, type Pins } from './pins';
import { openRulebook, type Rulebook } from './rulebook/rulebook';
import { openSiteSettings, type SiteSettings } from './site-settings';

/** The worker's state. */
export type Core = {
  db: Database;
  log: Log;
  /** Why the last write to the log failed, until one succeeds. */
  fault(): PanelState['fault'];
  upkeep: Upkeep;
  rulebook: Rulebook;
  sealed: Sealed;
  memory: Memory;
  analyses: Analyses;
  counters: Counters;
  grants: Grants;
  pins: Pins;
  sites: SiteSettings;
  passkey: PasskeyKeeper;
  documents: Documents;
  book: Book;
  desk: Desk;
  /** Dispatches `state` for what the panel shows, and `sites` for a pause or a routing switch. */
  changes: EventTarget;
};

const now = () => Date.now();

function watchedLog(log: Log, setFault: (fault: PanelState['fault']) => void): Log {
  log.onCommit(() => setFault(undefined));
  const append: Log['append'] = (draft, options) => {
    const appended = log.append(draft, options);
    appended.catch((error) => setFault(error instanceof LogError ? error.cause : 'database'));
    return appended;
  };
  return { ...log, append };
}

async function forgetSite(core: Core, site: string): Promise<void> {
  const { book, desk, grants, pins, sites, memory, analyses, counters } = core;
  const isThere = ({ place }: Request) => siteOf(place.origin) === site || siteOf(place.topOrigin) === site;
  desk.stale(isThere, 'document_gone');
  for (const request of book.all().filter(isThere)) if (request.state.phase === 'ended') book.forget(request.id);
  memory.forgetSite(site);
  analyses.forget();
  counters.forgetSite(site);
  await Promise.all([grants.forgetSite(site), pins.forgetSite(site), sites.forgetSite(site), stopLookingEarlyOn(site)]);
}

/** Everything is read side by side, because a call may be waiting for a worker that had stopped. */
export async function openCore(): Promise<Core> {
  const db = openDatabase();
  const changes = new EventTarget();
  const announce = (type: string) => () => void changes.dispatchEvent(new Event(type));
  const documents = createDocuments();
  let fault: PanelState['fault'];
  const log = watchedLog(openLog(db), (next) => {
    if (fault === next) return;
    fault = next;
    announce('state')();
  });
  const definitionsInUse = async () =>
    documents.all().flatMap(({ tools }) => [...tools.values()].map(({ digest }) => digest));

  const [rulebook, sealed, upkeep, counters, grants, sites, passkey] = await Promise.all([
    openRulebook({ db, log }),
    // On a full disk the worker must still start, to say why it refuses calls.
    openSealed(db, () => log.closeUnfinished().catch(console.error)),
    openUpkeep({
      db,
      log,
      now,
      definitionsInUse,
      forgetSite: (site): Promise<void> => forgetSite(core, site).then(dropGoneSites),
    }),
    openCounters(db),
    openGrants(db, log, announce('state')),
    openSiteSettings(db, log, announce('sites')),
    openPasskey(db, log, announce('state')),
  ]);
  const dropGoneSites = handOnSites(sealed, documents);
  const save = (id: string, request?: Request) => sealed.save(`request ${id}`, request);
  const book = openBook({ now, append: log.append, save }, sealed.take<Request>('request '));
  const desk = openDesk(book, {
    now,
    recheck: (request) => recheck(core, request),
    execute: (request) => execute(core, request),
  });
  const pins = createPins(db, log, grants, documents);
  const memory = openMemory(sealed);
  const core: Core = {
    db,
    log,
    fault: () => fault,
    upkeep,
    rulebook,
    sealed,
    memory,
    analyses: openAnalyses(sealed),
    counters,
    grants,
    pins,
    sites,
    passkey,
    documents,
    book,
    desk,
    changes,
  };
  return core;
}
