import type { Log } from '../log/store/writer';
import type { Assertion } from '../protocol/assertion';
import type { Pause, RoutingSwitch } from '../protocol/panel-state';
import { siteOf } from '../protocol/site';
import type { Place } from '../protocol/tool';
import type { Database } from '../store/database';
import { puttingSetting } from '../store/settings';
import { createTurns } from '../store/turns';

type Site = { origin: string; routing?: RoutingSwitch; pause?: { until?: number }; hold?: 'off' };

const NAME = 'sites';

export type SiteSettings = Awaited<ReturnType<typeof openSiteSettings>>;

/** The person's switches for a top origin: the pause, routing and the hold. */
export async function openSiteSettings(db: Database, log: Log, changed: () => void) {
  const saved = (await db.settings.get(NAME))?.value as Site[] | undefined;
  let sites = new Map(saved?.map((site) => [site.origin, site]));
  const inTurn = createTurns();

  function isPausedOrigin(origin: string): boolean {
    const pause = sites.get(origin)?.pause;
    return !!pause && Date.now() < (pause.until ?? Infinity);
  }

  /** In force only once it is logged. */
  function change<K extends 'routing' | 'pause' | 'hold'>(
    origin: string,
    name: K,
    value: Site[K],
    assertion?: Assertion,
  ) {
    return inTurn(async () => {
      const next = new Map(sites).set(origin, { ...sites.get(origin), origin, [name]: value });
      const draft = {
        kind: 'setting',
        origin,
        name,
        value: JSON.parse(JSON.stringify(value ?? null)),
        assertion,
      } as const;
      await log.append(draft, { durable: true, alongside: puttingSetting(NAME, [...next.values()]) });
      sites = next;
      changed();
    });
  }

  const neverHeld = () => [...sites.values()].flatMap(({ origin, hold }) => (hold ? origin : []));

  return {
    change,
    routing: (origin: string): RoutingSwitch => sites.get(origin)?.routing ?? 'auto',

    neverHeld,
    isNeverHeld: (site: string) => neverHeld().some((origin) => siteOf(origin) === site),

    /** Another site's frame stays guarded inside a paused page. */
    isPaused({ origin, topOrigin }: Place): boolean {
      return isPausedOrigin(topOrigin) && (siteOf(origin) === siteOf(topOrigin) || isPausedOrigin(origin));
    },

    pauses: (): Pause[] =>
      [...sites.values()]
        .filter(({ origin }) => isPausedOrigin(origin))
        .map(({ origin, pause }) => ({ origin, ...pause })),

    /** Logs the end of pauses that have run out, and gives the time at which the next one does. */
    sweep(): number | undefined {
      const ends = [...sites.values()].flatMap(({ origin, pause }) =>
        pause?.until ? [{ origin, until: pause.until }] : [],
      );
      const future = ends.filter(({ until }) => until > Date.now());
      for (const end of ends) if (!future.includes(end)) change(end.origin, 'pause', undefined).catch(() => {});
      return future.length ? Math.min(...future.map(({ until }) => until)) : undefined;
    },

    /** For when the clock is set back, which must not make a pause last longer. */
    shortenPauses(ms: number): void {
      for (const { origin, pause } of sites.values())
        if (pause?.until) change(origin, 'pause', { until: pause.until - ms }).catch(() => {});
    },

    /** Changes whenever what a gate lists may. */
    stamp: () => JSON.stringify([...sites.values()]),

    forgetSite: (site: string) =>
      inTurn(async () => {
        sites = new Map([...sites].filter(([origin]) => siteOf(origin) !== site));
        await db.settings.put({ name: NAME, value: [...sites.values()] });
        changed();
      }),
  };
}
