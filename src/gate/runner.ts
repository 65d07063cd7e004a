import type { Report } from '../protocol/gate-messages';
import type { Replacement } from '../protocol/gate-port';
import { isLargerThan, LIMITS } from '../protocol/limits';
import type { Returned } from '../protocol/report';
import type { PageLine } from './page-line';
import type { RunOptions, Tool } from './tool';
import type { WorkerLink } from './worker-link';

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

/** Runs what the worker has let through, and reports how it ended. */
export function createRunner(page: PageLine | undefined, link: WorkerLink) {
  /** Tickets that were let through and whose result the worker has not confirmed. */
  const running = new Set<string>();
  /** Results that the worker could not be told, for the next connection. */
  const untold: (() => void)[] = [];

  function report(
    ticket: string,
    call: number,
    ending: Report,
    flags: { late?: boolean; delivered?: boolean; undoable?: boolean; again?: true },
  ) {
    const told = link.ask<Replacement>({ type: 'result', call, report: ending, ...flags });
    told.then(
      () => running.delete(ticket),
      () => untold.push(() => report(ticket, call, ending, { ...flags, again: true })),
    );
    return told;
  }

  return {
    running,
    report,
    retell(): void {
      for (const tell of untold.splice(0)) tell();
    },

    /** The site's reason as JSON text, if its `available` hook says no. A hook that fails has not said no. */
    async objection(tool: Tool | undefined, input: string): Promise<string | undefined> {
      if (!page || tool?.number === undefined || !tool.definition.hooks?.available) return undefined;
      const returned = await withinHookTime(page.start({ do: 'available', tool: tool.number, input }).done);
      const saysNo = returned?.kind === 'json' && (returned.text === 'false' || returned.text.startsWith('{'));
      return saysNo ? (returned.text.length > 20_000 ? 'false' : returned.text) : undefined;
    },

    async run(tool: Tool, input: string, call: number, options: RunOptions): Promise<Report> {
      const onSubmit = (fields: string) =>
        link.tell({ type: 'submitted', call, fields: fields.slice(0, LIMITS.resultBytes) });
      return withinLimit(await tool.run(input, { ...options, onSubmit }));
    },
  };
}
