import type { Decision, Outcome } from '../../audit/event';
import type { ResultFacts } from '../../policy/facts';
import type { GateMessage } from '../../protocol/gate-messages';
import type { Instruction, Replacement } from '../../protocol/gate-port';
import { isDeeperThan, type Json, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { atTool } from '../gates/identity';
import { type Assessment, decisionOf, keptOf } from './assess';
import { objectionOf } from './availability';
import { closeIfGone, closeLostTry, recover, type SavedRun } from './earlier-runs';
import { guardsResults, inspect, resultOf } from './inspection';
import { refusal } from './refusals';

/** A call that was allowed and has not answered. */
export type Run = {
  tabId: number;
  documentId: string;
  facts: ResultFacts;
  input?: Json;
  inputDigest: string;
  isRead: boolean;
  enforced: boolean;
  grantId?: string;
  submitted?: Outcome['submitted'];
  /** The log has an outcome for it already. */
  ended?: 'unknown' | 'known';
};

/** A larger read is not kept as the basis of a later card. */
const LARGEST_READ = 64_000;

export type Runs = ReturnType<typeof createRuns>;

/** Lets allowed calls through, and logs how they end. */
export function createRuns(core: Core) {
  const { log, memory, grants } = core;
  const runs = new Map<number, Run>();
  /** One for each result whose call is being read back from the log. */
  const recovering = new Set<Promise<void>>();

  function outcomeOf(
    call: number,
    { facts, submitted }: Run,
    fields: Pick<Outcome, 'status'> & Partial<Outcome>,
  ): Outcome {
    return { kind: 'outcome', ...atTool(facts, facts.tool), call, submitted, ...fields };
  }

  async function notRun(call: number, run: Run, reason_code: string): Promise<number> {
    const alongside = run.grantId && run.input !== undefined ? grants.use(run.grantId, run.input, -1) : undefined;
    return log.append(outcomeOf(call, run, { status: 'NOT_RUN', reason_code }), { alongside });
  }

  async function settle(
    document: GateDocument,
    run: Run,
    { call, report, late }: GateMessage<'result'>,
  ): Promise<Replacement> {
    const { tool } = run.facts;
    if (report.kind === 'stale')
      return { answer: refusal(tool, 'tool_changed', [call, await notRun(call, run, report.cause)]) };
    if (report.kind === 'unavailable') {
      const [seq, objection] = await Promise.all([
        notRun(call, run, 'site_unavailable'),
        objectionOf(core, document, report.verdict),
      ]);
      return { answer: { ...refusal(tool, 'site_unavailable', [call, seq]), ...objection } };
    }
    const record = (fields: Parameters<typeof outcomeOf>[2]) =>
      run.ended === 'known'
        ? undefined
        : log.appendSoon(outcomeOf(call, run, { ...fields, late: late || run.ended ? true : undefined }));
    if (report.kind === 'too_large' || report.kind === 'commit_threw') {
      await record({ status: 'EXECUTED', reason_code: 'result_too_large', delivery: 'withheld' });
      const { isError: _ran, ...answer } = refusal(tool, 'result_too_large', [call]);
      return { answer };
    }
    const value = resultOf(report);
    const { result, withheldBy, details } = inspect(core, { tabId: document.tabId, call }, run.facts, value, run);
    const isKept = 'text' in report && report.text.length <= LARGEST_READ && !isDeeperThan(value, LIMITS.inputDepth);
    if (run.isRead && isKept && run.input !== undefined && !withheldBy) {
      memory.noteRead(document.tabId, {
        origin: document.place.origin,
        tool,
        input: run.input,
        inputDigest: run.inputDigest,
        result: value,
        at: Date.now(),
      });
    }
    const logged = record({ status: report.kind === 'threw' ? 'FAILED' : 'EXECUTED', ...details });
    // The tool has run: its value is the true answer, whether or not the log takes the outcome.
    const seq = logged?.catch(() => undefined);
    if (withheldBy) {
      const answer = refusal(
        tool,
        'result_withheld',
        [call, await seq].filter((known) => known !== undefined),
      );
      return { answer: { ...answer, rule_id: withheldBy.id, next: withheldBy.remedy ?? answer.next } };
    }
    // The gate says it again to the next worker unless this one confirms, so where nothing waits, that comes last.
    if (!run.enforced) await seq;
    return details.delivery === 'redacted' ? { redacted: result } : null;
  }

  function saveRuns(): void {
    core.sealed.saveSoon('runs', () => [...runs].map(([call, { tabId, documentId }]) => ({ call, tabId, documentId })));
  }

  async function end(document: GateDocument, run: Run | undefined, message: GateMessage<'result'>) {
    if (run?.documentId !== document.id) throw new Error('The gate reported a call that is not its own.');
    runs.delete(message.call);
    saveRuns();
    return settle(document, run, message);
  }

  for (const saved of core.sealed.take<SavedRun[]>('runs')[0] ?? []) closeIfGone(core, saved).catch(console.error);

  return {
    /** Commits the decision, and only then says so. */
    async start(assessment: Assessment, via: Decision['via'], ticket: string): Promise<Instruction> {
      const { document, tool, input, ruling, grant, risk, receipts } = assessment;
      const { place, tabId } = document;
      const { name } = tool.definition;
      core.counters.bump(ruling.counters);
      const alongside = grant && grants.use(grant.id, input);
      const call = await log.append({ ...decisionOf(core, assessment, via), ticket }, { alongside }).catch((error) => {
        if (grant) grants.use(grant.id, input, -1);
        throw error;
      });
      const run: Run = {
        tabId,
        documentId: document.id,
        facts: { place, tool: name, risk: risk.risk, definitionRisk: tool.risk.risk, receipts },
        input,
        inputDigest: assessment.kept.digest,
        isRead: ruling.risk === 'READ',
        enforced: guardsResults(core, place, name),
        grantId: grant?.id,
      };
      if (document.closed) await notRun(call, run, 'document_gone');
      else runs.set(call, run);
      saveRuns();
      if (!run.isRead) core.desk.stale((request) => request.tabId === tabId, 'other_call_ran');
      memory.noteCall(tabId, name);
      return { do: 'run', call, inspect: run.enforced };
    },

    closeLostTry: (ticket: string) => closeLostTry(core, ticket, (call) => runs.has(call)),

    async submitted(document: GateDocument, { call, fields }: GateMessage<'submitted'>): Promise<void> {
      const run = runs.get(call) ?? (await recover(core, document, call));
      if (run?.documentId !== document.id) return;
      runs.set(call, { ...run, submitted: keptOf(core, parseJson(fields) ?? fields, 'input') });
    },

    async finish(document: GateDocument, message: GateMessage<'result'>): Promise<Replacement> {
      const known = runs.get(message.call);
      if (known) return end(document, known, message);
      const { promise, resolve } = Promise.withResolvers<void>();
      recovering.add(promise);
      try {
        // `end` has inspected the result by the time that it returns its promise.
        return end(document, await recover(core, document, message.call), message);
      } finally {
        recovering.delete(promise);
        resolve();
      }
    },

    /** Resolves once the results that have come so far are inspected: the agent has read them, so they bear on its next call. */
    inspected: () => recovering.size > 0 && Promise.all(recovering),

    abandon(document: GateDocument): void {
      for (const [call, run] of runs) {
        if (run.documentId !== document.id) continue;
        runs.delete(call);
        log.append(outcomeOf(call, run, { status: 'OUTCOME_UNKNOWN', reason_code: 'page_left' })).catch(() => {});
      }
    },
  };
}
