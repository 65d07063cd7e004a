import type { FormCheck, HeldCall, Report } from '../protocol/gate-messages';
import type { Edit } from '../protocol/gate-port';
import { pathKeys } from '../protocol/json';
import type { PageLine } from './page-line';
import { type Run, type Runner, withinHookTime, withinLimit } from './runner';
import { isAsReviewed, type StagedChanges } from './staged-changes';
import type { FormReading, Tool } from './tool';

type Staged = StagedChanges & { id: number; undo: boolean };

/** An input that the page has not seen, with the page as it was when the agent called. */
type Held = {
  name: string;
  text?: string;
  input: string;
  url: string;
  /** As its card shows it, once there is one. */
  form?: FormReading;
  /** Set once the form holds the input. That may change its definition, so from then on it is this form that counts. */
  filled?: Tool;
  filling?: Promise<void>;
  staged?: Promise<Staged | undefined>;
};

export type HeldInputs = ReturnType<typeof createHeldInputs>;

type Stale = Extract<Report, { kind: 'stale' }>;

const stale = (cause: Stale['cause']): Stale => ({ kind: 'stale', cause });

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
    if (!page || !tool || tool.text !== text) return undefined;
    const { id, done } = page.start({ do: 'stage', tool: tool.number, name, input });
    const returned = await withinHookTime(done);
    const staged = returned?.kind === 'json' && withinLimit(returned) === returned && JSON.parse(returned.text);
    if (Array.isArray(staged?.changes)) return { ...staged, id, at: Date.now() };
    drop(id);
    return undefined;
  }

  /** Synchronous, so that nothing can change between this check and the run. */
  function checkPage(entry: Held): Tool | Stale {
    const tool = entry.filled ?? current(entry.name);
    if (location.href !== entry.url) return stale('url_changed');
    if (!tool) return stale('tool_gone');
    if (tool.text !== entry.text) return stale('definition_changed');
    return readForm(entry, tool)?.state === entry.form?.state ? tool : stale('form_changed');
  }

  function readForm({ input, filled }: Held, tool: Tool | undefined): FormReading | undefined {
    return tool?.form?.read(input, { isReal: true, isFilled: !!filled });
  }

  async function fill(entry: Held, tool: Tool): Promise<void> {
    await tool.form?.fill(entry.input);
    // A page may draw its form anew, and keep the values in its address.
    entry.filled = current(entry.name) ?? tool;
    Object.assign(entry, { text: entry.filled.text, url: location.href, form: readForm(entry, entry.filled) });
  }

  function hold(name: string, input: string): string {
    const ticket = crypto.randomUUID();
    const tool = current(name);
    held.set(ticket, { name, text: tool?.text, input, url: location.href, form: tool?.form?.read(input) });
    return ticket;
  }

  /** The copy that the person reviewed, if a fresh one would make the same changes. */
  async function stagedCopy(entry: Held): Promise<Staged | undefined> {
    const reviewed = await entry.staged;
    // Nothing was staged for review where the input itself was the reason to ask.
    if (!reviewed) return stage(entry);
    const trial = async () => {
      const fresh = await stage(entry);
      if (fresh) drop(fresh.id);
      return fresh;
    };
    return (await isAsReviewed(reviewed, trial)) ? reviewed : undefined;
  }

  async function runApproved(run: Run, entry: Held, staged: boolean): Promise<Report> {
    let checked = checkPage(entry);
    if ('kind' in checked) return checked;
    const objection = await runner.objection(checked, entry.input);
    if (objection) return { kind: 'unavailable', objection };
    const copy = staged ? await stagedCopy(entry) : undefined;
    if (copy) entry.staged = Promise.resolve(copy);
    checked = checkPage(entry);
    if ('kind' in checked) return checked;
    if (staged && !copy) return stale('staged_values_changed');
    if (entry.form && !entry.filled && !copy) return stale('form_changed');
    runner.tell(run, { type: 'begun', call: run.call });
    if (!copy || !page) return runner.run(checked, entry.input, run, { approved: true });
    const returned = await page.start({ do: 'commit', stage: copy.id }).done;
    if (returned.kind === 'threw') return { kind: 'commit_threw' };
    if (copy.undo) undoable.set(run.ticket, copy.id);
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
    tickets: () => [...held.keys(), ...undoable.keys()],
    /** The definition as it was when the agent called. */
    definitionOf: (ticket: string) => held.get(ticket)?.text,
    prefilledOf: (ticket: string) => held.get(ticket)?.form?.prefilled,
    releaseAll(): void {
      for (const ticket of [...held.keys(), ...undoable.keys()]) release(ticket);
    },

    hold,

    /** Only the gate has the input with its passwords, so the copy is made here. */
    correct(ticket: string, edits: Edit[]): HeldCall | undefined {
      const entry = held.get(ticket);
      if (!entry) return undefined;
      const value = JSON.parse(entry.input);
      for (const edit of edits) {
        const keys = pathKeys(edit.path);
        const last = keys.pop() ?? '';
        Object.defineProperty(
          keys.reduce((holder, key) => holder[key], value),
          last,
          { value: edit.value },
        );
      }
      const [name, input] = [entry.name, JSON.stringify(value)];
      const copy = hold(name, input);
      return { ticket: copy, name, input, prefilled: held.get(copy)?.form?.prefilled };
    },

    /** A form is filled once, however often a worker asks. */
    async checkForm(ticket: string, shouldFill: boolean): Promise<FormCheck> {
      const entry = held.get(ticket);
      if (!entry) return { cause: 'document_gone' };
      await entry.filling;
      const checked = checkPage(entry);
      if ('kind' in checked)
        return { cause: checked.cause, fields: readForm(entry, entry.filled ?? current(entry.name))?.fields };
      if (shouldFill) entry.filling ??= fill(entry, checked);
      await entry.filling;
      return { fields: entry.form?.fields };
    },

    objection(ticket: string): Promise<string | undefined> | undefined {
      const entry = held.get(ticket);
      return entry && runner.objection(current(entry.name), entry.input);
    },

    async preview(ticket: string, staged?: boolean): Promise<unknown> {
      const entry = held.get(ticket);
      if (entry?.form) entry.form = readForm(entry, current(entry.name)) ?? entry.form;
      if (!entry || !staged) return entry?.form?.fields;
      entry.staged ??= stage(entry);
      return (await entry.staged)?.changes;
    },

    /** The worker gives this order once. Should it come twice, the input is gone by then. */
    async execute(ticket: string, call: number, staged: boolean): Promise<void> {
      if (runner.tickets().includes(ticket)) return;
      const entry = held.get(ticket);
      held.delete(ticket);
      const run = runner.take(ticket, call);
      const report = entry ? await runApproved(run, entry, staged) : stale('document_gone');
      const copy = await entry?.staged;
      if (copy && !undoable.has(ticket)) drop(copy.id);
      runner.finish(run, { type: 'result', call, report, undoable: undoable.has(ticket) });
    },

    async undo(ticket: string, call: number): Promise<void> {
      const stage = undoable.get(ticket);
      undoable.delete(ticket);
      const run = runner.take(ticket, call);
      const returned = stage === undefined ? undefined : await page?.start({ do: 'undo', stage }).done;
      if (stage) undoable.set(ticket, stage);
      const reply: unknown = await runner.finish(run, {
        type: 'undone',
        call,
        report: returned && withinLimit(returned),
      });
      if (reply === true) release(ticket);
    },
  };
}
