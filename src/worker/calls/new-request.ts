import type { Request } from '../../approvals/request';
import { describeRule } from '../../policy/describe';
import type { Card } from '../../protocol/card';
import { isObject, type Json } from '../../protocol/json';
import { TIMES } from '../../protocol/limits';
import { MASK } from '../../protocol/preview';
import type { Core } from '../core';
import { passwordFields } from '../gates/known-tool';
import type { Assessment } from './assess';
import { guardsResults } from './inspection';

export type Ask = { assessment: Assessment; ticket: string };

function masked({ tool, input }: Assessment): Json {
  const secret = passwordFields(tool.definition);
  if (!secret.length || !isObject(input)) return input;
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [name, secret.includes(name) ? MASK : value]));
}

/** The request for a call that asks, whose decision is the event `call`. */
export function requestOf(
  core: Core,
  { assessment, ticket }: Ask,
  id: string,
  call: number,
  url: string,
  rest: Pick<Card, 'plan' | 'pinned'> & { key: string; after: string[] },
): Request {
  const { document, tool, ruling, risk, receipts } = assessment;
  const { memory } = core;
  const { key, after, ...card } = rest;
  const now = Date.now();
  const asking = ruling.matched.filter(({ verdict }) => verdict === 'ask');
  return {
    ...card,
    id,
    digest: '',
    call,
    events: [call],
    tabId: document.tabId,
    place: document.place,
    url,
    definition: tool.definition,
    input: masked(assessment),
    risk: ruling.risk,
    riskReason: ruling.risk === risk.risk ? risk.reason : 'This risk was set in the rules.',
    reasons: asking.map(({ id, rule, managed, cause, indeterminate }) => ({
      ruleId: id,
      sentence: describeRule(rule),
      managed,
      byRisk: cause === 'risk',
      indeterminate,
    })),
    signals: receipts.flatMap(({ signals }) => signals),
    flaggedBy: memory.flaggedBy(document.tabId),
    preview: { source: 'loading' },
    createdAt: now,
    expiresAt: now + TIMES.requestLife,
    grantable: ruling.grantable,
    grantMisses: assessment.grantMisses,
    needsPasskey: ruling.needsPasskey,
    earlier: memory.earlier(key),
    ranMeanwhile: [],
    state: { phase: 'pending' },
    internals: {
      key,
      site: document.site,
      documentId: document.id,
      frameId: document.frameId,
      ticket,
      definitionDigest: tool.digest,
      facts: { risk: risk.risk, definitionRisk: tool.risk.risk, receipts },
      ruleId: ruling.ruleId,
      reasonCode: ruling.reasonCode,
      inputIsReason: ruling.inputIsReason,
      guardsResults: guardsResults(core, document.place),
      after,
      quiet: true,
    },
  };
}
