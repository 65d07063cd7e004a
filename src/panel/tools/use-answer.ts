import { useEffect, useState } from 'preact/hooks';
import type { Command, CommandOf } from '../../protocol/panel-commands';
import type { TaskTrial, ToolDetail } from '../../protocol/panel-state';
import type { Query } from '../kit/database';
import { sendQuietly } from '../kit/send';

type Answers = { describe_tool: ToolDetail; try_task: TaskTrial };

/** Asks the worker a question that changes nothing, and again when the question or `version` changes. */
export function useAnswer<T extends keyof Answers>(command: CommandOf<T> & { type: T }, version: unknown) {
  const [query, setQuery] = useState<Query<Answers[T]>>({ phase: 'loading' });
  useEffect(() => {
    let current = true;
    void sendQuietly(command satisfies Command).then((reply) => {
      if (!current) return;
      // The worker is trusted, and the protocol fixes the type of each reply.
      setQuery(
        reply.ok ? { phase: 'ready', value: reply.value as Answers[T] } : { phase: 'failed', message: reply.message },
      );
    });
    return () => {
      current = false;
    };
  }, [JSON.stringify(command), version]);
  return query;
}
