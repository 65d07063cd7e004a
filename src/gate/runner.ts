import type { FromGate, Report } from '../protocol/gate-messages';
import type { Replacement } from '../protocol/gate-port';
import { isLargerThan, LIMITS } from '../protocol/limits';
import type { Returned } from '../protocol/report';
import type { PageLine } from './page-line';
import type { RunOptions, Tool } from './tool';
import type { Question, WorkerLink } from './worker-link';

/** A site's `available` or `stage` hook that takes longer than this is taken not to have answered. */
const HOOK_MS = 3000;

export function withinHookTime(done: Promise<Returned>): Promise<Returned | undefined> {
  return Promise.race([done, new Promise<undefined>((resolve) => setTimeout(resolve, HOOK_MS))]);
}

export function withinLimit(returned: Returned): Report {
  if ('text' in returned && isLargerThan(returned.text, LIMITS.resultBytes)) return { kind: 'too_large' };
  if (returned.kind !== 'threw') return returned;
  const cut = (text: string) => text.slice(0, 100_000);
  return {
    kind: 'threw',
    name: cut(returned.name),
    message: cut(returned.message),
    stack: cut(`${returned.stack ?? ''}`),
  };
}

export type Runner = ReturnType<typeof createRunner>;

/** An order of the worker's, from its arrival until a worker has stored how it ended. */
export type Run = { ticket: string; call: number; news: FromGate[]; end?: Question; reply?: Promise<Replacement> };

/** Runs what the worker has let through, and tells each worker what became of it until one confirms. */
export function createRunner(page: PageLine | undefined, link: WorkerLink) {
  const runs = new Set<Run>();

  function tellEnd(run: Run): void {
    if (!run.end) return;
    run.reply = link.askOnce<Replacement>(run.end);
    run.reply.then(
      (reply) => reply !== false && runs.delete(run),
      () => {},
    );
  }

  /** A new connection begins with all the news. */
  function tell(run: Run, message: FromGate): void {
    run.news.push(message);
    link.tell(link.isOpen() ? message : undefined);
  }

  return {
    tell,
    tickets: () => [...runs].map(({ ticket }) => ticket),
    take(ticket: string, call: number): Run {
      const run = { ticket, call, news: [] };
      runs.add(run);
      return run;
    },
    /** Gives the worker's reply, or `false` if there is none. */
    async finish(run: Run, end: Question): Promise<Replacement> {
      run.end = end;
      if (link.isOpen()) tellEnd(run);
      return link.withRetries(() => run.reply ?? false).catch(() => false as const);
    },
    retell(): void {
      for (const run of runs) {
        for (const message of run.news) link.tell(message);
        tellEnd(run);
      }
    },

    /** The site's reason as JSON text, if its `available` hook says no. A hook that fails has not said no. */
    async objection(tool: Tool | undefined, input: string): Promise<string | undefined> {
      if (!page || !tool?.definition.hooks?.available) return undefined;
      const { name } = tool.definition;
      const returned = await withinHookTime(page.start({ do: 'available', tool: tool.number, name, input }).done);
      const saysNo = returned?.kind === 'json' && (returned.text === 'false' || returned.text.startsWith('{'));
      return saysNo ? (returned.text.length > 20_000 ? 'false' : returned.text) : undefined;
    },

    async run(tool: Tool, input: string, run: Run, options: RunOptions): Promise<Report> {
      const onSubmit = (fields: string) =>
        tell(run, { type: 'submitted', call: run.call, fields: fields.slice(0, LIMITS.resultBytes) });
      return withinLimit(await tool.run(input, { ...options, onSubmit }));
    },
  };
}
