import { inspectInput } from '../../analyzers/input';
import { redact, redactText } from '../../analyzers/redact';
import { factsOf, type Request } from '../../calls/call';
import { callsSince, confidenceOf, type State } from '../../calls/state';
import type { Decision, Kept } from '../../log/format/event';
import { keep, keepScans } from '../../log/format/kept';
import { loggedParts } from '../../log/format/logged-parts';
import { type Analyzed, factsOfCall } from '../../policy/call-facts';
import { describeRulingToAgent } from '../../policy/describe-ruling';
import { evaluate } from '../../policy/evaluate';
import { findGrant, type GrantUse, grantsAt } from '../../policy/grant';
import { grantSubjects } from '../../policy/grant-subject';
import { warningsOf } from '../../policy/match';
import type { Ruling } from '../../policy/ruling';
import { type Carried, carriedBy } from '../../policy/trust';
import { type Answer, answerOf, NOT_THROUGH_THE_PAGE } from '../../protocol/answer';
import type { GrantMiss } from '../../protocol/grant';
import type { Json } from '../../protocol/json';
import type { Scan } from '../../protocol/signals';
import { siteOf } from '../../protocol/site';
import type { Suppositions } from '../../protocol/test-call';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import { atTool } from '../gates/identity';
import { passwordFields, toolScans } from '../gates/known-tool';
import type { Prepared } from './prepare';

/** All that Hatchway makes of a call. Getting it changes nothing. */
export type Assessment = Prepared &
  Analyzed & {
    ruling: Ruling;
    action: Decision['action'];
    paused: boolean;
    grant?: GrantUse;
    grantMisses: GrantMiss[];
    carried?: Carried;
    /** The fields that the tool or its operations declare to be passwords. */
    secretFields: string[];
    kept: Kept;
  };

/** Each check has a budget of its own, which a long batch would multiply. */
const MOST_SCHEMA_CHECKS = 50;
const LONGEST_URL = 2000;

/** A value as the log may hold it. */
export function keptOf({ upkeep }: Core, value: Json, what: 'input' | 'result', secretFields?: string[]): Kept {
  const { value: clean, redacted } = redact(value, { passwordFields: secretFields });
  const kept = keep(clean, upkeep.keeping()[what === 'input' ? 'inputs' : 'results'], what);
  return redacted ? { ...kept, redacted } : kept;
}

/** An analyzer that fails leaves no scan, which the evaluator takes for doubt. */
export function scanOf(analyze: () => Scan): Scan[] {
  try {
    return [analyze()];
  } catch (error) {
    console.error(error);
    return [];
  }
}

/** An admin's ruleset cannot be paused, not even by a pause that is older than it. */
export function isPaused({ rulebook, sites }: Core, { place }: Pick<GateDocument, 'place'>): boolean {
  return !rulebook.policy().managed && sites.isPaused(place);
}

function flagScan({ tabs }: State, tabId: number): Scan {
  const flag = tabs.get(tabId)?.flags[0];
  const signals = flag ? [{ type: 'tab.flagged_result' as const, confidence: confidenceOf(flag) }] : [];
  return { analyzer: 'tab', version: 1, digest: '', covers: ['tab.flagged_result'], signals };
}

function analyzed(
  core: Core,
  state: State,
  now: number,
  prepared: Prepared,
  digest: string,
  supposed: Scan[],
): Analyzed {
  const { document, tool, input, call, registered, byName } = prepared;
  const { origin } = document.place;
  return factsOfCall(call, {
    risk: tool.risk,
    scans: [
      ...toolScans(tool),
      ...scanOf(() => inspectInput(input, origin, digest, call.tool)),
      ...scanOf(() => tool.checkInput(input, digest)),
      ...scanOf(() => core.carried.inspect(siteOf(origin), input, digest, now)),
      flagScan(state, document.tabId),
      ...supposed,
    ],
    riskOf: (name) => registered.get(name)?.risk ?? byName.get(name),
    scansOf({ definition, given }, index) {
      const operation = registered.get(definition.name);
      if (!operation) return [];
      const isChecked = given !== undefined && index < MOST_SCHEMA_CHECKS;
      return [...toolScans(operation), ...(isChecked ? scanOf(() => operation.checkInput(given, digest)) : [])];
    },
  });
}

function grantFor(core: Core, state: State, now: number, prepared: Prepared, facts: Analyzed['facts'], ruling: Ruling) {
  const { document, tool, registered, earlierGrants } = prepared;
  const grants = grantsAt(state.grants.values(), document.place).map((grant) => {
    const operations = earlierGrants.get(grant.id);
    return operations?.length ? { ...grant, operations } : grant;
  });
  const tab = core.session.tabKey(document.tabId);
  const subjects = grantSubjects(facts, ruling).map((subject) => {
    return {
      ...subject,
      now,
      tab,
      agent: document.place.agent,
      profile: (registered.get(subject.tool) ?? tool).profile,
    };
  });
  return findGrant(grants, subjects, ruling.grantable);
}

function supposedScans(suppose: Suppositions | undefined): Scan[] {
  const signals = suppose?.signals.map((type) => ({ type, confidence: 1 }));
  return signals ? [{ analyzer: 'tester', version: 1, digest: '', covers: [], signals }] : [];
}

/** Only the tester supposes anything. */
export function assess(core: Core, state: State, now: number, prepared: Prepared, suppose?: Suppositions): Assessment {
  const { document, tool, input, registered } = prepared;
  const secretFields = [tool, ...registered.values()].flatMap(({ definition }) => passwordFields(definition));
  const kept = keptOf(core, input, 'input', secretFields);
  const analysis = analyzed(core, state, now, prepared, kept.digest, supposedScans(suppose));
  const recentCalls = (key: string, periodMs: number) => suppose?.calls ?? callsSince(state, key, now - periodMs);
  const ruling = evaluate(core.rulebook.policy(), { ...analysis.facts, place: document.place, recentCalls });
  const paused = isPaused(core, document);
  const asks = ruling.verdict === 'ask' && !paused;
  const carried = asks
    ? carriedBy(ruling, analysis.facts.scans, document.place, [...state.trusts.values()])
    : undefined;
  const rest = carried?.untrusted.length === 0 ? carried.rest : undefined;
  const grantable = ruling.grantable || rest === 'grantable';
  const { use: grant, misses: grantMisses } =
    asks && rest !== 'nothing'
      ? grantFor(core, state, now, prepared, analysis.facts, { ...ruling, grantable })
      : { use: undefined, misses: [] };
  const action = ruling.verdict === 'deny' && !paused ? 'refuse' : asks && !grant && rest !== 'nothing' ? 'ask' : 'run';
  return { ...prepared, ...analysis, ruling, action, paused, grant, grantMisses, carried, secretFields, kept };
}

/** For a look at a call that is not going to be made. */
export function assessNow(core: Core, prepared: Prepared): Assessment {
  return assess(core, core.calls.state(), Date.now(), prepared);
}

/** What the rules in force say of a request. The call itself is already counted. */
export function rulingNow({ rulebook }: Core, state: State, now: number, request: Request): Ruling {
  const recentCalls = (key: string, periodMs: number) => callsSince(state, key, now - periodMs);
  return evaluate(rulebook.policy(), { ...factsOf(request), recentCalls, isCounted: true });
}

export function isDeniedNow(core: Core, state: State, now: number, request: Request): boolean {
  if (!core.agents.mayUse(request.page.place)) return true;
  return !isPaused(core, request.page) && rulingNow(core, state, now, request).verdict === 'deny';
}

let lastUrl = { url: '', redacted: '' };

export function decisionOf(core: Core, assessment: Assessment, via: Decision['via']): Decision {
  const { document, tool, facts, risk, ruling, grant, paused, action, kept, secretFields } = assessment;
  const { own, managed } = core.rulebook.policy();
  const { url } = document.gate;
  const trusts = action === 'run' ? assessment.carried?.trusted.map(({ id }) => id) : undefined;
  const warned = ruling.verdict === 'deny' ? [] : warningsOf(ruling).map(({ id }) => id);
  const answeredBy = grant?.id ?? trusts?.[0];
  if (lastUrl.url !== url) lastUrl = { url, redacted: redactText(url).slice(0, LONGEST_URL) };
  return {
    kind: 'decision',
    ...atTool(document, tool.definition.name),
    agent: document.place.agent,
    frame: document.place.frame,
    url: lastUrl.redacted,
    definition: tool.digest,
    via,
    input: kept,
    risk: ruling.risk,
    risk_receipt: risk,
    ...loggedParts(facts, kept, (value) => keptOf(core, value, 'input', secretFields)),
    receipts: keepScans(facts.scans, kept),
    verdict: ruling.verdict,
    action,
    status: action === 'ask' ? 'APPROVAL_REQUIRED' : action === 'refuse' ? ruling.status : undefined,
    reason_code: ruling.reasonCode,
    decided_by: paused
      ? { by: 'pause' }
      : answeredBy
        ? { by: 'grant', id: answeredBy }
        : { by: 'rule', id: ruling.ruleId },
    trusts,
    ruleset: own.version,
    managed_ruleset: managed?.version,
    matched: ruling.matched.map(({ id }) => id),
    warned: warned.length ? warned : undefined,
    shadowed: ruling.shadowed.length ? ruling.shadowed : undefined,
  };
}

export function denialOf({ document, tool, ruling, facts }: Assessment): Answer {
  const status = ruling.status ?? 'POLICY_DENIED';
  const scans = [facts, ...(facts.operations ?? [])].flatMap((part) => part.scans);
  const faults = scans.flatMap(({ signals }) => signals).filter(({ type }) => type === 'input.schema_violation');
  const [reason, next] =
    status === 'VALIDATION_FAILED'
      ? [
          `The input breaks the tool's schema: ${faults.map(({ kind, path }) => `${kind} at "${path}"`).join(', ')}.`,
          'Correct the input and call again.',
        ]
      : [
          // A rule's own remedy takes the place of the next step.
          `${describeRulingToAgent(ruling)}${ruling.remedy ? ` ${NOT_THROUGH_THE_PAGE}` : ''}`,
          `Do not look for a way round; tell the user, who can change the rules in the Hatchway side panel. ${NOT_THROUGH_THE_PAGE}`,
        ];
  return {
    ...answerOf(tool.definition.name, ruling.reasonCode, [status, reason, ruling.remedy ?? next]),
    rule_id: ruling.ruleId,
    ...(ruling.remedy && document.place.agent && { has_remedy: true }),
  };
}
