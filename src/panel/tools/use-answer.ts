import type { Command, CommandOf } from '../../protocol/panel-commands';
import type { TaskTrial, ToolDetail } from '../../protocol/panel-state';
import { useQuery } from '../kit/query';
import { sendQuietly } from '../kit/send';

type Answers = { describe_tool: ToolDetail; try_task: TaskTrial };

/** Asks the worker a question that changes nothing, and again when the question or `version` changes. */
export function useAnswer<T extends keyof Answers>(command: CommandOf<T> & { type: T }, version: unknown) {
  return useQuery(async () => {
    const reply = await sendQuietly(command satisfies Command);
    if (!reply.ok) throw new Error(reply.message);
    // The worker is trusted, and the protocol fixes the type of each reply.
    return reply.value as Answers[T];
  }, [JSON.stringify(command), version]);
}
