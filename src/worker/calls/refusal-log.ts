import type { Decision, EventDraft } from '../../log/format/event';
import { operationNames } from '../../log/format/operation-names';
import { LogError } from '../../log/store/log-error';
import type { Log } from '../../log/store/writer';
import type { Answer } from '../../protocol/answer';
import { refusal } from '../../protocol/refusals';
import type { CallStatus } from '../../protocol/statuses';
import type { Database } from '../../store/database';
import { deletingSettings, puttingSetting } from '../../store/settings';
import { atTool, type Identity } from '../gates/identity';

/**
 * Within one window, a page's first `whole` different refusals for one reason get an event each. Exact repeats of
 * those, and all the others, are counted. A caller can make up any number of names for tools that do not exist, so
 * unjudged refusals are counted under their names only while there are fewer than `named` counts.
 */
const WINDOW = { ms: 1000, whole: 50, named: 100 };
/** Until its window ends, a count is stored under a name that begins like this, so that it outlives the worker. */
const WAITING = 'refusals ';

type Refusals = Extract<EventDraft, { kind: 'refusals' }>;
type Waiting = { name: string; value: Refusals };
type Window = { logged: Map<string, Promise<number>>; counts: Map<string, Waiting> };

export type RefusalLog = ReturnType<typeof createRefusalLog>;

/** For a call that Hatchway failed to judge or to log. */
export function failureAnswer(tool: string, error: unknown): Answer {
  if (!(error instanceof LogError)) console.error(error);
  return refusal(tool, error instanceof LogError ? error.cause : 'internal_error');
}

/** All that a count says of its calls, apart from their input. */
function likenessOf(document: Identity, { tool, status, reason_code }: Answer, decision?: Decision) {
  const refused = { ...atTool(document, tool), agent: document.place.agent, status: status as CallStatus, reason_code };
  if (!decision) return { kind: 'refusals', ...refused } as const;
  const { risk, decided_by, ruleset, managed_ruleset, matched, shadowed } = decision;
  const operations = decision.operations && operationNames(decision);
  const ruled = { risk, operations, decided_by, ruleset, managed_ruleset, matched, shadowed };
  return { kind: 'refusals', ...refused, ...ruled } as const;
}

/** Logs refused calls, and counts those that repeat or flood. */
export function createRefusalLog(db: Database, log: Log) {
  const windows = new Map<string, Window>();

  /** Counts that cannot be logged stay stored for the next worker. */
  async function logCounts(counts: Waiting[]): Promise<void> {
    if (counts.length === 0) return;
    const alongside = deletingSettings(counts.map(({ name }) => name));
    await log.write(() => ({ drafts: counts.map(({ value }) => value), alongside })).catch(() => {});
  }

  const restored = db.settings
    .where('name')
    .startsWith(WAITING)
    .toArray()
    .then((left) => logCounts(left as Waiting[]), console.error);

  function close(key: string, window: Window): Promise<void> | undefined {
    if (windows.get(key) !== window) return undefined;
    windows.delete(key);
    return logCounts([...window.counts.values()]);
  }

  function windowFor({ place }: Identity, code: string): Window {
    const key = `${place.topOrigin} ${place.origin} ${place.agent} ${code}`;
    const known = windows.get(key);
    if (known) return known;
    const window: Window = { logged: new Map(), counts: new Map() };
    windows.set(key, window);
    setTimeout(() => close(key, window), WINDOW.ms);
    return window;
  }

  function addTo({ counts }: Window, alike: Omit<Refusals, 'count'>, count: number): Promise<void> {
    const hasRoom = alike.decided_by || counts.size < WINDOW.named || counts.has(JSON.stringify(alike));
    const counted = hasRoom ? alike : { ...alike, tool: '' };
    const key = JSON.stringify(counted);
    const { name, value: before } = counts.get(key) ?? {
      name: WAITING + crypto.randomUUID(),
      value: { ...counted, since: new Date().toISOString(), count: 0 },
    };
    const value = { ...before, count: before.count + count };
    counts.set(key, { name, value });
    return log.write(() => ({ drafts: [], alongside: puttingSetting(name, value) }));
  }

  /** Gives the answer with its evidence. `decision` is the event for a refusal that came from a verdict. */
  async function logRefusal(
    document: Identity,
    answer: Answer,
    { count = 1, decision }: { count?: number; decision?: Decision } = {},
  ): Promise<Answer> {
    await restored;
    const window = windowFor(document, answer.reason_code);
    const alike = likenessOf(document, answer, decision);
    const key = JSON.stringify(decision ?? alike);
    let logged = window.logged.get(key);
    // A refusal stands even if it cannot be logged.
    if (!logged && window.logged.size < WINDOW.whole) {
      logged = log.append(decision ?? { ...alike, count });
      window.logged.set(key, logged);
    } else await addTo(window, { ...alike, input: logged && decision?.input }, count).catch(() => {});
    const seq = await logged?.catch(() => undefined);
    return seq ? { ...answer, evidence: [seq] } : answer;
  }

  /** Logs every count that waits. */
  async function flush(): Promise<void> {
    await Promise.all([restored, ...[...windows].map(([key, window]) => close(key, window))]);
  }

  return Object.assign(logRefusal, { flush });
}
