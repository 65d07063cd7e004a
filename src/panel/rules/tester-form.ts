import { isDeeperThan, isObject, parseJson } from '../../protocol/json';
import { isLargerThan, LIMITS } from '../../protocol/limits';
import type { ToolDetail } from '../../protocol/panel-state';
import type { SignalType } from '../../protocol/signals';
import type { Place, Risk, ToolDefinition } from '../../protocol/tool';
import { sendQuietly } from '../kit/send';
import { activeTab } from '../kit/state';
import { t } from '../kit/text';
import type { TestCall } from './tester-facts';

/** What only a live tab could show, so the person says whether to suppose it. */
export const SUPPOSABLE: SignalType[] = ['input.carried_data', 'definition.changed', 'tab.flagged_result'];

export type TesterForm = {
  site: string;
  tool: string;
  input: string;
  embedder: string;
  risk: Risk | '';
  supposed: SignalType[];
  calls: string;
};

export type TesterErrors = Partial<Record<keyof TesterForm, string>>;

/** People paste whole addresses, or leave out the scheme. */
function originIn(text: string): string | undefined {
  const address = text.includes('://') ? text.trim() : `https://${text.trim()}`;
  const isWeb = /^https?:\/\/[^\s*]+$/i.test(address) && URL.canParse(address);
  return isWeb ? new URL(address).origin : undefined;
}

function isToolDetail(value: unknown): value is ToolDetail {
  return isObject(value) && isObject(value.definition);
}

/** The real definition where the tab in front has this tool. */
async function findInTab(origin: string, name: string) {
  const document = activeTab
    .peek()
    ?.documents.find(({ place, tools }) => place.origin === origin && tools.some((tool) => tool.name === name));
  const reply = document && (await sendQuietly({ type: 'describe_tool', documentId: document.id, name }));
  const detail: unknown = reply?.ok ? reply.value : undefined;
  const definition: ToolDefinition | undefined = isToolDetail(detail) ? detail.definition : undefined;
  return { definition, tools: document?.tools ?? [] };
}

export async function callIn(form: TesterForm): Promise<{ errors: TesterErrors; call?: TestCall; isByName?: boolean }> {
  const origin = originIn(form.site);
  const isFramed = form.embedder.trim() !== '';
  const topOrigin = isFramed ? originIn(form.embedder) : origin;
  const name = form.tool.trim();
  const input = isLargerThan(form.input, LIMITS.inputBytes) ? undefined : parseJson(form.input.trim() || '{}');
  const errors: TesterErrors = {
    ...(!origin && { site: t('rules_error_site') }),
    ...(isFramed && !topOrigin && { embedder: t('rules_error_site') }),
    ...(!/^\S{1,128}$/.test(name) && { tool: t('rules_error_tool') }),
    ...((!isObject(input) || isDeeperThan(input, LIMITS.inputDepth)) && { input: t('rules_error_input') }),
    ...(!/^\d*$/.test(form.calls.trim()) && { calls: t('rules_error_count') }),
  };
  if (!origin || !topOrigin || !input || Object.keys(errors).length > 0) return { errors };

  const framed = origin === topOrigin ? 'same-origin' : 'cross-origin';
  const place: Place = { origin, topOrigin, frame: isFramed ? framed : 'top' };
  const { definition, tools } = await findInTab(origin, name);
  const call: TestCall = {
    place,
    definition: definition ?? { name, description: '' },
    input,
    risk: form.risk || undefined,
    supposed: form.supposed,
    earlierCalls: Number(form.calls),
    riskOf: (other) => tools.find((tool) => tool.name === other)?.analyzedRisk,
  };
  return { errors, call, isByName: !definition && !form.risk };
}
