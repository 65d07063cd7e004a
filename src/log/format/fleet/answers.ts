// What an admin asks of a fleet's logs.
import { isObject } from '../../../protocol/json';
import { callsOf } from '../counting';
import type { AuditEvent } from '../event';
import { sitesOf } from '../event-sites';
import type { Item } from '../export-format';

type Counted<T> = T & { count: number; last: string };
type OfTool = { install: string; site: string; tool: string };
type NamedRuleset = { version: string; name?: string };

class Counts<T extends object> {
  private readonly rows = new Map<string, Counted<T>>();

  add(what: T, time: string, count = 1): void {
    const key = JSON.stringify(what);
    const row = this.rows.get(key) ?? { ...what, count: 0, last: time };
    this.rows.set(key, { ...row, count: row.count + count, last: time > row.last ? time : row.last });
  }

  /** The most frequent first. */
  all(): Counted<T>[] {
    return [...this.rows.values()].sort((a, b) => b.count - a.count);
  }
}

export class Answers {
  readonly denied = new Counts<OfTool & { by: string }>();
  readonly approved = new Counts<OfTool & { passkey: boolean }>();
  readonly unguarded = new Counts<OfTool & { cause: string }>();
  /** The latest that was not ended by hand. */
  private readonly pauses = new Map<string, { install: string; origin: string; since: string; until?: number }>();
  /** The installs whose site access is still off, and since when. */
  readonly withoutSiteAccess = new Map<string, string>();
  /** As of each install's last event. */
  readonly rulesets = new Map<string, { own?: NamedRuleset; managed?: NamedRuleset }>();

  /** Gives what takes the events of one install, in order. */
  reader(install: string, rulesets: Item<'rulesets'>[]): (event: AuditEvent) => void {
    const names = new Map(rulesets.map((item) => [item.version, nameOf(item)]));
    const named = (version?: string) => (version ? { version, name: names.get(version) } : undefined);
    const inForce: { own?: NamedRuleset; managed?: NamedRuleset } = {};
    this.rulesets.set(install, inForce);
    return (event) => {
      this.count(install, event);
      if (event.kind === 'decision')
        Object.assign(inForce, { own: named(event.ruleset), managed: named(event.managed_ruleset) });
      if (event.kind === 'ruleset') inForce[event.cause === 'managed' ? 'managed' : 'own'] = named(event.ruleset);
      if (event.kind !== 'setting') return;
      const { name, origin = '', value, time } = event;
      if (name === 'managed_ruleset') inForce.managed = undefined;
      if (name === 'site_access' && value === 'off') this.withoutSiteAccess.set(install, time);
      if (name === 'site_access' && value === 'on') this.withoutSiteAccess.delete(install);
      if (name !== 'pause') return;
      const until = isObject(value) && typeof value.until === 'number' ? value.until : undefined;
      if (value) this.pauses.set(`${install} ${origin}`, { install, origin, since: time, until });
      else this.pauses.delete(`${install} ${origin}`);
    };
  }

  private count(install: string, event: AuditEvent): void {
    if (!('tool' in event)) return;
    const at = () => ({ install, site: sitesOf(event).top, tool: event.tool });
    if (event.kind === 'refusals' || (event.kind === 'decision' && event.action === 'refuse')) {
      const { count, decidedBy } = callsOf(event) ?? {};
      const by = decidedBy && 'id' in decidedBy ? decidedBy.id : event.reason_code;
      if (count) this.denied.add({ ...at(), by }, event.time, count);
    }
    if (event.kind === 'approval') this.approved.add({ ...at(), passkey: !!event.assertion }, event.time);
    if (event.kind === 'unguarded') this.unguarded.add({ ...at(), cause: event.reason_code }, event.time);
  }

  /** Those that had not run out when their install was last heard. A managed ruleset sets all of them aside. */
  paused(lastHeard: (install: string) => number) {
    return [...this.pauses.values()].filter(
      ({ install, until = Infinity }) => until > lastHeard(install) && !this.rulesets.get(install)?.managed,
    );
  }
}

function nameOf(item: Item<'rulesets'>): string | undefined {
  if ('error' in item) return 'invalid, so every call is denied';
  return isObject(item.ruleset) && typeof item.ruleset.name === 'string' ? item.ruleset.name : undefined;
}
