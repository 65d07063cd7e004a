import type { EventDraft } from '../../audit/event';
import type { Answer } from '../../protocol/answer';
import type { CallStatus } from '../../protocol/statuses';
import type { Log } from '../../store/log/writer';
import { atTool, type Identity } from '../gates/identity';

/** Within one window, so many different refusals of a kind get an event each. The rest are only counted. */
const WINDOW = { ms: 1000, logged: 5 };

type Fold = { seen: Map<string, Promise<number>>; tally?: Extract<EventDraft, { kind: 'refusals' }> };

/** Logs refused calls, folding the repeats into one event. */
export function createRefusalLog(log: Log) {
  const folds = new Map<string, Fold>();

  function foldFor(document: Identity, code: string): Fold {
    const key = `${document.place.topOrigin} ${document.place.origin} ${code}`;
    const known = folds.get(key);
    if (known) return known;
    const fold: Fold = { seen: new Map() };
    folds.set(key, fold);
    setTimeout(() => {
      folds.delete(key);
      if (fold.tally) log.append(fold.tally).catch(() => {});
    }, WINDOW.ms);
    return fold;
  }

  function tallyOf(document: Identity, { tool, status, reason_code }: Answer, count: number) {
    return { ...atTool(document, tool), kind: 'refusals', status: status as CallStatus, reason_code, count } as const;
  }

  /** Gives the answer with its evidence. `decision` is the event for a refusal that came from a verdict. */
  return async function logRefusal(
    document: Identity,
    answer: Answer,
    { count = 1, decision }: { count?: number; decision?: Extract<EventDraft, { kind: 'decision' }> } = {},
  ): Promise<Answer> {
    const fold = foldFor(document, answer.reason_code);
    const call = `${answer.tool} ${decision?.input.digest}`;
    let logged = fold.seen.get(call);
    if (!logged && fold.seen.size < WINDOW.logged) {
      logged = log.append(decision ?? tallyOf(document, answer, count));
      fold.seen.set(call, logged);
    } else
      fold.tally = tallyOf(
        document,
        { ...answer, tool: fold.tally?.tool ?? answer.tool },
        (fold.tally?.count ?? 0) + count,
      );
    // A refusal stands even if it cannot be logged.
    const seq = await logged?.catch(() => undefined);
    return seq ? { ...answer, evidence: [seq] } : answer;
  };
}
