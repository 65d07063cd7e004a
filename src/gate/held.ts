import type { Report } from '../protocol/gate-messages';
import type { Returned } from '../protocol/report';
import type { PageLine } from './page-line';
import { type Runner, withinHookTime, withinLimit } from './runner';
import type { FormReading, Tool } from './tool';

type Staged = { id: number; changes: { field?: unknown; before?: unknown }[]; undo: boolean };

/** An input that the page has not seen, with the page as it was when the agent called. */
type Held = {
  name: string;
  text?: string;
  input: string;
  url: string;
  form?: FormReading;
  staged?: Promise<Staged | undefined>;
};

export type HeldInputs = ReturnType<typeof createHeldInputs>;

const stale = (cause: Extract<Report, { kind: 'stale' }>['cause']): Report => ({ kind: 'stale', cause });

/** Holds each input from the call until its verdict, and an input that asks until its request ends. */
export function createHeldInputs(
  current: (name: string) => Tool | undefined,
  page: PageLine | undefined,
  runner: Runner,
) {
  const held = new Map<string, Held>();
  /** Committed copies that can still be undone. */
  const undoable = new Map<string, number>();
  const drop = (stage: number) => page?.send({ type: 'drop', stage });

  async function stage({ name, text, input }: Held): Promise<Staged | undefined> {
    const tool = current(name);
    if (!page || tool?.number === undefined || tool.text !== text) return undefined;
    const { id, done } = page.start({ do: 'stage', tool: tool.number, input });
    const returned = await withinHookTime(done);
    const staged = returned?.kind === 'json' && withinLimit(returned) === returned && JSON.parse(returned.text);
    if (Array.isArray(staged?.changes)) return { ...staged, id };
    drop(id);
    return undefined;
  }

  /** Synchronous, so that nothing can change between this check and the run. */
  function checkPage(entry: Held): Tool | Report {
    const tool = current(entry.name);
    if (location.href !== entry.url) return stale('url_changed');
    if (!tool) return stale('tool_gone');
    if (tool.text !== entry.text) return stale('definition_changed');
    return tool.readForm?.(entry.input).state === entry.form?.state ? tool : stale('form_changed');
  }

  /** The copy that the person reviewed, if a fresh one starts from the same values. */
  async function stagedCopy(entry: Held): Promise<Staged | undefined> {
    const reviewed = await entry.staged;
    const fresh = await stage(entry);
    // Nothing was staged for review where the input itself was the reason to ask.
    if (!reviewed) return fresh;
    if (fresh) drop(fresh.id);
    const start = (staged?: Staged) =>
      staged?.changes.map((change) => JSON.stringify([change?.field, change?.before])).sort();
    return `${start(fresh)}` === `${start(reviewed)}` ? reviewed : undefined;
  }

  async function runApproved(ticket: string, entry: Held, call: number, staged: boolean): Promise<Report> {
    let checked = checkPage(entry);
    if ('kind' in checked) return checked;
    const objection = await runner.objection(checked, entry.input);
    if (objection) return { kind: 'unavailable', verdict: objection };
    const copy = staged ? await stagedCopy(entry) : undefined;
    if (copy) entry.staged = Promise.resolve(copy);
    checked = checkPage(entry);
    if ('kind' in checked) return checked;
    if (!staged) return runner.run(checked, entry.input, call, { approved: true });
    if (!copy || !page) return stale('staged_values_changed');
    const returned = await page.start({ do: 'commit', stage: copy.id }).done;
    if (returned.kind === 'threw') return { kind: 'commit_threw' };
    if (copy.undo) undoable.set(ticket, copy.id);
    return withinLimit(returned);
  }

  function release(ticket: string): void {
    held.get(ticket)?.staged?.then((staged) => staged && drop(staged.id));
    held.delete(ticket);
    const committed = undoable.get(ticket);
    undoable.delete(ticket);
    if (committed) drop(committed);
  }

  return {
    release,
    tickets: () => [...held.keys()],
    releaseAll(): void {
      for (const ticket of [...held.keys(), ...undoable.keys()]) release(ticket);
    },

    hold(name: string, input: string): string {
      const ticket = crypto.randomUUID();
      const tool = current(name);
      held.set(ticket, { name, text: tool?.text, input, url: location.href, form: tool?.readForm?.(input) });
      return ticket;
    },

    objection(ticket: string): Promise<string | undefined> | undefined {
      const entry = held.get(ticket);
      return entry && runner.objection(current(entry.name), entry.input);
    },

    async preview(ticket: string): Promise<unknown> {
      const entry = held.get(ticket);
      if (!entry || entry.form) return entry?.form?.fields;
      entry.staged ??= stage(entry);
      return (await entry.staged)?.changes;
    },

    /** Taking the input out of `held` is what makes an approval run once at most. */
    async execute(ticket: string, call: number, staged: boolean): Promise<void> {
      if (runner.running.has(ticket)) return;
      const entry = held.get(ticket);
      held.delete(ticket);
      runner.running.add(ticket);
      const report = entry ? await runApproved(ticket, entry, call, staged) : stale('document_gone');
      const copy = await entry?.staged;
      if (copy && !undoable.has(ticket)) drop(copy.id);
      runner.report(ticket, call, report, { undoable: undoable.has(ticket) });
    },

    async undo(ticket: string): Promise<Returned | undefined> {
      const stage = undoable.get(ticket);
      undoable.delete(ticket);
      if (!stage) return undefined;
      const returned = await page?.start({ do: 'undo', stage }).done;
      drop(stage);
      return returned?.kind === 'threw' ? undefined : { kind: 'undefined' };
    },
  };
}
