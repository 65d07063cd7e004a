import { materialChanges, type Profile } from '../analyzers/pin';
import { redact } from '../analyzers/redact';
import { afterUse, type Grant, type GrantedCall, grantEnd, grantMiss } from '../policy/grant';
import type { Assertion } from '../protocol/assertion';
import type { GrantMiss, GrantView } from '../protocol/grant';
import type { Json } from '../protocol/json';
import { siteOf } from '../protocol/site';
import type { Place } from '../protocol/tool';
import type { Database } from '../store/database';
import type { Alongside } from '../store/log/commit';
import type { Log } from '../store/log/writer';
import { CommandError } from './commands';

export type Grants = Awaited<ReturnType<typeof openGrants>>;
type Origins = Pick<Place, 'origin' | 'topOrigin'>;

const DAY = 86_400_000;

/** The grants that the person has given. They are used in memory, at once, so that racing calls cannot share a use. */
export async function openGrants(db: Database, log: Log, changed: () => void) {
  const grants = new Map((await db.direct.all('grants')).map((grant) => [grant.id, grant]));
  const all = () => [...grants.values()];
  const at = ({ origin, topOrigin }: Origins) =>
    all().filter((grant) => grant.origin === origin && grant.topOrigin === topOrigin);

  /** Writes the grant as it then is, with an event. */
  function stored(id: string): Alongside {
    const write = (transaction: IDBTransaction) => {
      const grant = grants.get(id);
      if (grant) transaction.objectStore('grants').put(grant);
      else transaction.objectStore('grants').delete(id);
    };
    return { tables: ['grants'], write };
  }

  function set(id: string, grant?: Grant): Alongside {
    if (grant) grants.set(id, grant);
    else grants.delete(id);
    changed();
    return stored(id);
  }

  function eventOf({ id, origin, topOrigin, tool }: Grant, change: 'given' | 'revoked' | 'voided') {
    return { kind: 'grant', id, origin, top_origin: topOrigin, tool, change } as const;
  }

  async function end(grant: Grant, change: 'revoked' | 'voided'): Promise<void> {
    await log.append(eventOf(grant, change), { durable: true, alongside: set(grant.id) });
  }

  return {
    views: (): GrantView[] => all().map(({ profile: _profile, tab: _tab, ...view }) => view),
    live: (place: Origins, tab: string) =>
      at(place).filter((grant) => !grantEnd(grant, Date.now()) && (grant.tab ?? tab) === tab),

    /** The first grant that answers a call, or why each of the tool's grants does not. */
    find(place: Origins, tool: string, grantable: boolean, call: GrantedCall): { grant?: Grant; misses: GrantMiss[] } {
      const candidates = at(place).filter((grant) => grant.tool === tool);
      const misses = candidates.map((grant) => grantMiss(grant, call) ?? (grantable ? undefined : 'not_grantable'));
      return {
        grant: candidates[misses.indexOf(undefined)],
        misses: [...new Set(misses.filter((miss) => miss !== undefined))],
      };
    },

    /** Counts a use, or gives one back. The result goes with the event that says so. */
    use(id: string, input: Json, uses = 1): Alongside {
      const grant = grants.get(id);
      return set(id, grant && afterUse(grant, input, uses));
    },

    async give(given: Omit<Grant, 'id' | 'givenAt' | 'used' | 'spent'>, assertion?: Assertion): Promise<void> {
      const grant = { ...given, id: crypto.randomUUID(), givenAt: Date.now(), used: 0, spent: 0 };
      const terms = redact(JSON.parse(JSON.stringify(grant.terms))).value;
      const write = (transaction: IDBTransaction) => void transaction.objectStore('grants').put(grant);
      await log.append(
        { ...eventOf(grant, 'given'), terms, assertion },
        { durable: true, alongside: { tables: ['grants'], write } },
      );
      set(grant.id, grant);
    },

    async revoke(id: string): Promise<void> {
      const grant = grants.get(id);
      if (!grant) throw new CommandError('no_such_grant', 'That grant has already ended.');
      await end(grant, 'revoked');
    },

    async voidFor(origin: string, tool: string, profile: Profile): Promise<void> {
      const isVoid = (grant: Grant) =>
        grant.origin === origin && grant.tool === tool && materialChanges(grant.profile, profile).length;
      await Promise.all(
        all()
          .filter(isVoid)
          .map((grant) => end(grant, 'voided')),
      );
    },

    /** A grant that has run out stays for a day, so that a card can say why it did not apply. */
    async sweep(isOpenTab: (tab: string) => boolean): Promise<void> {
      const isOver = (grant: Grant) =>
        (grant.tab !== undefined && !isOpenTab(grant.tab)) ||
        (grant.givenAt < Date.now() - DAY && grantEnd(grant, Date.now() - DAY));
      const over = all()
        .filter(isOver)
        .map(({ id }) => id);
      for (const id of over) set(id);
      await db.grants.bulkDelete(over);
    },

    async forgetSite(site: string): Promise<void> {
      const here = all().filter(({ origin, topOrigin }) => siteOf(origin) === site || siteOf(topOrigin) === site);
      await Promise.all(here.map((grant) => end(grant, 'revoked')));
    },
  };
}
