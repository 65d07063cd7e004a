import { redactText } from '../../analyzers/redact';
import { endingOf } from '../../approvals/request';
import { describeRuleToAgent } from '../../policy/describe';
import { rulesFor } from '../../policy/queries';
import type { Rule } from '../../policy/rule';
import type { Json } from '../../protocol/json';
import { isPaused } from '../calls/assess';
import { isVisibleTo } from '../calls/status';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';

const MOST_RULES = 50;

function withoutTools(rule: Rule, names: Set<string>): Rule {
  const tools = rule.scope?.tools?.filter((name) => !names.has(name));
  return tools ? { ...rule, scope: { ...rule.scope, tools } } : rule;
}

export function getContext(core: Core, document: GateDocument): Json {
  const { place, tabId, hidden } = document;
  const policy = core.rulebook.policy();
  const url = URL.parse(document.url);
  const rules = rulesFor(policy, place)
    // A denied tool is absent from every answer, also from the rule that denies it.
    .map(({ rule, managed }) => ({ rule: withoutTools(rule, hidden), managed }))
    .filter(({ rule }) => !rule.scope?.tools || rule.scope.tools.length > 0);
  return {
    // Without the query, which may name another origin.
    page: {
      url: redactText(url?.host ? url.origin + url.pathname + url.hash.replace(/[?=].*/s, '') : ''),
      tools: document.tools.size - hidden.size,
    },
    working_set: document.workingSet,
    waiting: core.book
      .all()
      .filter((request) => isVisibleTo(document, request) && !endingOf(request))
      .map(({ id, definition, expiresAt }) => ({
        approval_id: id,
        tool: definition.name,
        expires_at: new Date(expiresAt).toISOString(),
      })),
    grants: core.grants
      .live(place, core.memory.tabKey(tabId))
      .filter(({ tool }) => !hidden.has(tool))
      .map(({ tool, terms, used, spent }) => ({ tool, terms: JSON.parse(JSON.stringify(terms)), used, spent })),
    rules: rules
      .slice(0, MOST_RULES)
      .map(({ rule, managed }) => ({ id: rule.id, says: describeRuleToAgent(rule), ...(managed && { managed }) })),
    ...(rules.length > MOST_RULES && { more_rules: rules.length - MOST_RULES }),
    ...(isPaused(core, document) && { paused: true }),
    next: 'You cannot change the rules; to ask for a change, tell the user to open Rules in the Hatchway side panel.',
  };
}
