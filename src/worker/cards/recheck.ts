// Compares what a card showed with the page: before an approved call starts, and after it has run.
import { newsAfterFilling, pageChanges, readChanges } from '../../analyzers/stakes/changes';
import { factsOf, type Request } from '../../calls/call';
import type { Drifted, Recheck } from '../../calls/events';
import { requestsIn } from '../../calls/state';
import { canonical } from '../../protocol/canonical';
import { formCheckSchema } from '../../protocol/gate-messages';
import { type Change, type FormField, formChanges, type Preview } from '../../protocol/preview';
import type { BasisRead, Drift, Stakes } from '../../protocol/stakes';
import { isDeniedNow } from '../calls/assess';
import { inspect } from '../calls/inspection';
import { keptChanges } from '../calls/results';
import type { Core } from '../core';
import type { Gate } from '../gates/gate';
import { factsOfPage, lookAt, type PageLook, pictureOf } from './page';
import { shownWith } from './preview';
import { readAgain } from './reads';

/** One look at the page, however many cards are compared with it. */
function openLook(core: Core, gate: Gate) {
  const reads = new Map<string, Promise<BasisRead | undefined>>();
  const pages = new Map<string, Promise<PageLook | undefined>>();
  const once = <T>(known: Map<string, T>, key: string, work: () => T) =>
    known.get(key) ?? (known.set(key, work()).get(key) as T);
  return {
    page: ({ page }: Request) => once(pages, page.documentId, () => lookAt(page)),
    read: (read: BasisRead) =>
      once(reads, canonical([read.tool, read.input, read.bearing, read.shared]), async () => {
        const document = await core.documents.whole(gate);
        return document && readAgain(core, document, read);
      }),
  };
}

type Look = ReturnType<typeof openLook>;
type FormNow = { fields: FormField[]; changes: Change[] };
type Compared = { stakes: Stakes; changes: Change[] };

/** A read that gives no result has changed, and is not tried again. */
async function compareReads(look: Look, stakes: Stakes, bearings: BasisRead['bearing'][]): Promise<Compared> {
  const [reads, changes]: [BasisRead[], Change[]] = [[], []];
  for (const read of stakes.reads) {
    const fresh = read.repeatable && bearings.includes(read.bearing) ? await look.read(read) : read;
    reads.push(fresh ?? { ...read, repeatable: false, isOutdated: true, facts: [] });
    if (!fresh) changes.push({ field: read.tool, before: read.result, after: null });
    else if (fresh !== read) changes.push(...readChanges(read, fresh));
  }
  return { stakes: { ...stakes, reads }, changes };
}

async function comparePage(look: Look, request: Request, stakes: Stakes): Promise<Compared> {
  if (!stakes.page || request.preview.source === 'stage') return { stakes, changes: [] };
  const now = await look.page(request);
  if (!now) throw new Error('The page cannot be read.');
  const page = factsOfPage(now, request);
  return { stakes: { ...stakes, page }, changes: pageChanges(stakes.page, page, now.rows) };
}

/**
 * Steps that are approved together change the cart and the page for each other, as the person meant them to. So those
 * are compared for all the steps before the first starts, and each step's own record at its turn.
 */
async function compare(look: Look, request: Request, when: 'alone' | 'ahead' | 'at_its_turn'): Promise<Compared> {
  const bearings = { alone: ['record', 'summary'], ahead: ['summary'], at_its_turn: ['record'] } as const;
  const byReads = await compareReads(look, request.stakes ?? { reads: [] }, [...bearings[when]]);
  if (when === 'at_its_turn') return byReads;
  const { stakes, changes } = await comparePage(look, request, byReads.stakes);
  return { stakes, changes: [...byReads.changes, ...changes] };
}

async function drifted(
  core: Core,
  gate: Gate,
  seq: number,
  preview: Preview,
  stakes: Stakes,
  drift: Drift,
): Promise<Drifted> {
  const shown = { ...shownWith(core, preview, stakes), drift };
  return { seq, shown, keptChanges: keptChanges(core, drift, 'result'), picture: await pictureOf(gate) };
}

/** Gives the form's fields, or why its request is stale. */
async function checkForm(gate: Gate, ticket: string, shown: FormField[], fill: boolean): Promise<Recheck | FormNow> {
  const { fields, cause } = formCheckSchema.parse(await gate.ask({ do: 'form', ticket, fill }));
  const changes = fields ? formChanges(shown, fields) : [];
  return cause || !fields ? { found: 'stale', cause: cause ?? 'form_changed', changes } : { fields, changes };
}

async function lookAgain(core: Core, gate: Gate, request: Request, turn: number): Promise<Recheck> {
  const form = request.preview.source === 'form' ? request.preview.fields : undefined;
  const unfilled = form && (await checkForm(gate, request.ticket, form, false));
  if (unfilled && 'found' in unfilled) return unfilled;
  const all = requestsIn(core.calls.state());
  const follows = all.some(({ seq, events }) => request.after.includes(seq) && events.some((event) => event > turn));
  const later = follows
    ? []
    : all.filter(({ state, after }) => state.phase === 'approved' && after.includes(request.seq));
  const look = openLook(core, gate);
  const found: Drifted[] = [];
  for (const step of [request, ...later.filter(({ page }) => page.documentId === gate.id)]) {
    const { stakes, changes } = await compare(
      look,
      step,
      follows ? 'at_its_turn' : step === request ? 'alone' : 'ahead',
    );
    const drift = { changes, isAfterFilling: step.drift?.isAfterFilling };
    if (changes.length) found.push(await drifted(core, gate, step.seq, step.preview, stakes, drift));
  }
  if (found.length) return { found: 'drift', drifted: found };
  if (!form) return { found: 'same' };

  // The page's own handlers may answer the input with other values, or another price.
  await core.holds.inForce();
  const filled = await checkForm(gate, request.ticket, form, true);
  if ('found' in filled) return filled;
  const onPage = await comparePage(openLook(core, gate), request, request.stakes ?? { reads: [] });
  const changes = [...filled.changes, ...(follows ? [] : newsAfterFilling(onPage.changes, request.input))];
  if (!changes.length) return { found: 'same' };
  const preview = { source: 'form', fields: filled.fields } as const;
  const drift = { changes, isAfterFilling: true } as const;
  return { found: 'drift', drifted: [await drifted(core, gate, request.seq, preview, onPage.stakes, drift)] };
}

export async function recheck(core: Core, gate: Gate, request: Request): Promise<void> {
  if (request.state.phase !== 'approved') return;
  const { seq, overtaken } = request;
  const event = { type: 'rechecked', seq, turn: request.state.turn, overtaken } as const;
  const found = await lookAgain(core, gate, request, event.turn).catch(
    (): Recheck => ({ found: 'stale', cause: 'recheck_failed' }),
  );
  if (gate.closed) return;
  // A look at the page is good for a moment only, so a start that cannot be logged now is not tried again.
  await core.calls
    .ask((state, now) => {
      const isDenied = isDeniedNow(core, state, now, request);
      return { ...event, recheck: isDenied ? { found: 'stale', cause: 'policy_denies' } : found };
    })
    .catch(() => core.calls.tell({ ...event, recheck: { found: 'log_failed' } }));
}

/** Repeats the card's reads once its call has run, to tell what that changed. */
export async function observe(core: Core, gate: Gate, request: Request): Promise<void> {
  const { seq, stakes } = request;
  const look = openLook(core, gate);
  const [reads, changes]: [BasisRead[], Change[]] = [[], []];
  for (const read of stakes?.reads.filter(({ repeatable }) => repeatable) ?? []) {
    const fresh = await look.read(read).catch(() => undefined);
    if (!fresh) return void core.calls.tell({ type: 'observed', seq });
    reads.push(fresh);
    changes.push(
      ...readChanges(read, fresh).map((change) => ({
        ...change,
        field: [read.tool, change.field].filter(Boolean).join(': '),
      })),
    );
  }
  // The agent is given these too, and reads them like any result.
  const exposure = request.guardsResult ? {} : inspect(core, seq, factsOf(request), changes, {}).exposure;
  const changed = { source: 'reads', changes } as const;
  core.calls.tell({ type: 'observed', seq, reads, changed, changes: keptChanges(core, changed), ...exposure });
}
