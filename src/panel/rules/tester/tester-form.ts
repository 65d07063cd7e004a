import { AGENT_NAME, AGENT_NAME_RULE } from '../../../protocol/agents';
import { isDeeperThan, isObject, parseJson } from '../../../protocol/json';
import { isLargerThan, LIMITS } from '../../../protocol/limits';
import type { CommandOf } from '../../../protocol/panel-commands';
import type { Supposable } from '../../../protocol/test-call';
import type { Risk } from '../../../protocol/tool';
import { t } from '../../kit/text';
import { originMeant } from './origin-meant';

export type TesterForm = {
  site: string;
  tool: string;
  input: string;
  embedder: string;
  agent: string;
  risk: Risk | '';
  supposed: Supposable[];
  calls: string;
};

export type TesterErrors = Partial<Record<keyof TesterForm, string>>;

/** `seen` are the origins that Hatchway knows, the likeliest first. */
export function callIn(form: TesterForm, seen: string[]): { errors: TesterErrors; command?: CommandOf<'test_call'> } {
  const origin = originMeant(form.site, seen);
  const isFramed = form.embedder.trim() !== '';
  const topOrigin = isFramed ? originMeant(form.embedder, seen) : undefined;
  const [tool, agent, calls] = [form.tool.trim(), form.agent.trim(), form.calls.trim()];
  const input = form.input.trim() || '{}';
  const value = isLargerThan(input, LIMITS.inputBytes) ? undefined : parseJson(input);
  const errors: TesterErrors = {
    ...(!origin && { site: t('rules_error_site') }),
    ...(isFramed && !topOrigin && { embedder: t('rules_error_site') }),
    ...(!/^\S{1,128}$/.test(tool) && { tool: t('rules_error_tool') }),
    ...((!isObject(value) || isDeeperThan(value, LIMITS.inputDepth)) && { input: t('rules_error_input') }),
    ...(agent && !AGENT_NAME.test(agent) && { agent: `${AGENT_NAME_RULE}.` }),
    ...(!/^\d{0,9}$/.test(calls) && { calls: t('rules_error_count') }),
  };
  if (!origin || Object.keys(errors).length > 0) return { errors };
  const suppose = { risk: form.risk || undefined, signals: form.supposed, calls: calls ? Number(calls) : undefined };
  return { errors, command: { type: 'test_call', origin, topOrigin, agent: agent || undefined, tool, input, suppose } };
}
