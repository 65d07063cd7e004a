import { addressOf } from '../../calls/answers';
import { endingOf, isVisibleTo } from '../../calls/call';
import { requestsIn } from '../../calls/state';
import { describeRuleToAgent } from '../../policy/describe';
import { grantEnd, grantsAt } from '../../policy/grant';
import { redactedTerms } from '../../policy/grant-secrets';
import { rulesFor } from '../../policy/queries';
import type { Rule } from '../../policy/rule';
import { isSameAgent } from '../../protocol/agents';
import type { GrantTerms } from '../../protocol/grant';
import { isPaused } from '../calls/assess';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import { hiddenTools } from '../gates/listing';

const MOST_RULES = 50;

function withoutTools(rule: Rule, names: Set<string>): Rule {
  const tools = rule.scope?.tools?.filter((name) => !names.has(name));
  return tools ? { ...rule, scope: { ...rule.scope, tools } } : rule;
}

export async function getContext(core: Core, document: GateDocument) {
  const hidden = await hiddenTools(core, document);
  const { place } = document;
  const { tabId, url, workingSet } = document.gate;
  const state = core.calls.state();
  const tab = core.session.tabKey(tabId);
  const policy = core.rulebook.policy();
  const rules = rulesFor(policy, place)
    // A denied tool is absent from every answer, also from the rule that denies it.
    .map(({ rule, managed }) => ({ rule: withoutTools(rule, hidden), managed }))
    .filter(({ rule }) => !rule.scope?.tools || rule.scope.tools.length > 0);
  return {
    page: { url: addressOf(url), tools: [...document.tools.keys()].filter((name) => !hidden.has(name)).length },
    working_set: workingSet,
    waiting: requestsIn(state)
      .filter((request) => isVisibleTo(document, request) && !endingOf(request))
      .map(({ id, tool, expiresAt }) => ({
        approval_id: id,
        tool,
        expires_at: new Date(expiresAt).toISOString(),
      })),
    grants: grantsAt(state.grants.values(), place)
      .filter((grant) => !grantEnd(grant, Date.now()) && (grant.tab ?? tab) === tab && !hidden.has(grant.tool))
      .filter(({ terms }) => !terms.agent || isSameAgent(terms.agent, place.agent))
      .map(({ tool, operations = [], used, spent, ...grant }) => ({
        tool,
        ...(operations.length > 0 && { operations }),
        terms: redactedTerms(grant) as GrantTerms,
        used,
        spent,
      })),
    rules: rules
      .slice(0, MOST_RULES)
      .map(({ rule, managed }) => ({ id: rule.id, says: describeRuleToAgent(rule), ...(managed && { managed }) })),
    ...(rules.length > MOST_RULES && { more_rules: rules.length - MOST_RULES }),
    ...(isPaused(core, document) && { paused: true }),
    next: 'You cannot change the rules; to ask for a change, tell the user to open Rules in the Hatchway side panel.',
  };
}
