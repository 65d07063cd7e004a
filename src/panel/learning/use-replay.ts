import { useEffect, useRef, useState } from 'preact/hooks';
import { eventBatches, headSeq } from '../../log/store/events';
import { messageOf } from '../../protocol/message-of';
import type { Judge } from '../../review/judge';
import { Replay, type ReplayResult } from '../../review/replay';
import { database } from '../kit/database';

export type Replaying =
  | { phase: 'running'; share: number }
  | { phase: 'done'; result: ReplayResult }
  | { phase: 'cancelled' }
  | { phase: 'failed'; message: string };

async function replayLog(judge: Judge, signal: AbortSignal, onProgress: (share: number) => void) {
  const replay = new Replay(judge);
  const through = await headSeq(database());
  for await (const events of eventBatches(database(), { through, signal })) {
    replay.add(events);
    onProgress((events.at(-1)?.seq ?? through) / through);
  }
  return replay.result();
}

/** Replays the whole log, and again when `inputs` change. A judge keeps count, so each run makes its own. */
export function useReplay(makeJudge: () => Judge, inputs: unknown[]) {
  const [state, setState] = useState<Replaying>({ phase: 'running', share: 0 });
  const [turn, setTurn] = useState(0);
  const running = useRef<AbortController | undefined>(undefined);

  useEffect(() => {
    const controller = new AbortController();
    const show = (next: Replaying) => controller.signal.aborted || setState(next);
    running.current = controller;
    show({ phase: 'running', share: 0 });
    replayLog(makeJudge(), controller.signal, (share) => show({ phase: 'running', share })).then(
      (result) => show({ phase: 'done', result }),
      (error) => show({ phase: 'failed', message: messageOf(error) }),
    );
    return () => controller.abort();
  }, [turn, ...inputs]);

  function cancel(): void {
    running.current?.abort();
    setState({ phase: 'cancelled' });
  }
  return { state, cancel, again: () => setTurn(turn + 1) };
}
