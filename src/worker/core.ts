import { CarriedData } from '../analyzers/carried';
import type { LogError } from '../log/store/log-error';
import { type Log, openLog } from '../log/store/writer';
import { openUpkeep, type Upkeep } from '../log/upkeep/upkeep';
import type { Locks } from '../protocol/team';
import { type Database, openDatabase } from '../store/database';
import { openSession, type Session } from '../store/sealed';
import { openSnapshot } from '../store/snapshot';
import { type Agents, openAgents } from './agents/registry';
import { perform } from './calls/effects';
import { createSiteLimits } from './calls/rate-window';
import { createRefusalLog, type RefusalLog } from './calls/refusal-log';
import { type CallStore, openCallStore } from './calls/store';
import { eraseSite } from './erase-site';
import { type Forwarding, openForwarding } from './forwarding';
import { createDocuments, type Documents } from './gates/documents';
import { createGuard, type Guard } from './guard/guard';
import { createHolds, type Holds } from './holds/holds';
import { openPasskey, type PasskeyKeeper } from './passkey';
import { createPins, type Pins } from './pins';
import { openPreferences, type PreferenceKeeper } from './preferences';
import { openRulebook, type Rulebook } from './rulebook/rulebook';
import { openSiteSettings, type SiteSettings } from './site-settings';

/** The parts of a worker. No handler runs before all of them are open. */
export type Core = {
  db: Database;
  log: Log;
  /** Why the last write to the log failed, until one succeeds. */
  fault(): LogError['cause'] | undefined;
  upkeep: Upkeep;
  logRefusal: RefusalLog;
  rulebook: Rulebook;
  session: Session;
  calls: CallStore;
  /** An index of the snapshot's fingerprints. */
  carried: CarriedData;
  /** Counts a call of a site, unless that would pass its limit. */
  admit(site: string): boolean;
  pins: Pins;
  sites: SiteSettings;
  preferences: PreferenceKeeper;
  holds: Holds;
  agents: Agents;
  forwarding: Forwarding;
  passkey: PasskeyKeeper;
  documents: Documents;
  guard: Guard;
  /** Dispatches `state` for what the panel shows, and `sites` for a pause, a site's switch or an agent's scope. */
  changes: EventTarget;
};

/** Everything is read side by side, because a call may be waiting for a worker that had stopped. */
export async function openCore(): Promise<Core> {
  const db = openDatabase();
  const log = openLog(db);
  const changes = new EventTarget();
  const announce = (type: string) => () => void changes.dispatchEvent(new Event(type));
  let fault: ReturnType<Core['fault']>;
  log.onFault((cause) => {
    fault = cause;
    announce('state')();
  });
  const documents = createDocuments((documentId) => calls.tell({ type: 'gone', documentId, unsent: [] }));
  const definitionsInUse = async () =>
    documents.all().flatMap(({ tools }) => [...tools.values()].map(({ digest }) => digest));

  // On a full disk the worker must still start, to say why it refuses calls.
  const opening = openSession(() => Promise.all([db.sealed.clear(), log.closeUnfinished().catch(console.error)]));
  const openingRules = openRulebook({ db, log });
  const isNewInstall = async () => (await openingRules).isFirstStart;
  const locks = (): Locks => rulebook.team();
  const [session, snapshot, rulebook, upkeep, sites, passkey, preferences, agents, forwarding] = await Promise.all([
    opening,
    openSnapshot(db, opening),
    openingRules,
    openUpkeep({
      db,
      log,
      now: () => Date.now(),
      locks,
      definitionsInUse,
      forwarded: (): number => core.forwarding.sent(),
      forgetSite: (site): Promise<void> => eraseSite(core, site),
    }),
    openSiteSettings(db, log, announce('sites')),
    openPasskey(db, log, () => locks().isPasskeyRequired, announce('state')),
    openPreferences(log, isNewInstall, announce('state')),
    openAgents(db, log, changes),
    openForwarding(db, log, (): Core => core),
  ]);
  // An upgrade begins a new session.
  if (session.isNew) void upkeep.renew();
  const isTimed = () => sites.pauses().some(({ until }) => until);
  const calls: CallStore = openCallStore(snapshot, {
    log,
    isTimed,
    perform: (effect) => perform(core, effect),
  });
  const core: Core = {
    ...{ db, log, upkeep, rulebook, session, calls, sites, passkey, preferences, agents, documents, changes },
    forwarding,
    guard: createGuard(db, log, documents, () => core),
    holds: createHolds(() => core),
    fault: () => fault,
    logRefusal: createRefusalLog(db, log),
    carried: new CarriedData(session.secret, [...snapshot.restored.fingerprints.values()].flat()),
    admit: createSiteLimits(),
    pins: createPins(db, log, calls, documents),
  };
  return core;
}
