// A rule as the texts and ticks of the editor, and back.
import { issueWording } from '../../policy/issue-wording';
import { paused, resumed } from '../../policy/pause';
import { isResultRule, type Rule } from '../../policy/rule';
import { ruleSchema } from '../../policy/rule-schema';
import { isTextField, type SeenTool } from '../../policy/seen';
import type { SignalType } from '../../protocol/signals';
import type { Frame, Risk } from '../../protocol/tool';
import { type ComparisonForm, comparisonForm, comparisonIn, numberIn } from './comparison-form';

export type SignalForm = { type: SignalType; percent: string; above: string; sources: string; exceptSources: string };

export type RuleForm = {
  action: Rule['verdict'] | 'repeatable';
  origins: string;
  except_origins: string;
  tools: string;
  except_tools: string;
  agents: string;
  except_agents: string;
  frames: Frame[];
  risk: Risk[];
  signals: SignalForm[];
  comparisons: ComparisonForm[];
  calls: string;
  seconds: number;
  remedy: string;
  note: string;
  passkey: boolean;
  /** The stage that it has when it is not paused. */
  stage: Rule['stage'];
  isPaused: boolean;
};

/** By the path of the rule's field, such as `scope.origins` or `when.arguments.0.value`. */
export type FormErrors = Map<string, string>;

export function namesIn(text: string): string[] | undefined {
  return unlessEmpty(text.split(/[\s,]+/).filter(Boolean));
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function unlessBare(parts: object): object | undefined {
  const given = Object.entries(parts).filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export function ruleForm({ scope = {}, when = {}, id = '', ...rule }: Omit<Rule, 'id'> & { id?: string }): RuleForm {
  return {
    action: rule.repeatable ? 'repeatable' : rule.verdict,
    origins: scope.origins?.join(', ') ?? '',
    except_origins: scope.except_origins?.join(', ') ?? '',
    tools: scope.tools?.join(', ') ?? '',
    except_tools: scope.except_tools?.join(', ') ?? '',
    agents: scope.agents?.join(', ') ?? '',
    except_agents: scope.except_agents?.join(', ') ?? '',
    frames: scope.frames ?? [],
    risk: when.risk ?? [],
    signals: (when.signals ?? []).map(({ type, min_confidence, amount_above, sources, except_sources }) => ({
      type,
      percent: min_confidence === undefined ? '' : String(Number((min_confidence * 100).toFixed(6))),
      above: String(amount_above ?? ''),
      sources: sources?.join(', ') ?? '',
      exceptSources: except_sources?.join(', ') ?? '',
    })),
    comparisons: when.arguments?.map(comparisonForm) ?? [],
    calls: String(when.rate?.calls ?? ''),
    seconds: when.rate?.seconds ?? 60,
    remedy: rule.remedy ?? '',
    note: rule.note ?? '',
    passkey: rule.passkey ?? false,
    stage: resumed({ ...rule, id }).stage,
    isPaused: rule.stage === 'paused',
  };
}

export function isAboutResults({ action }: RuleForm): boolean {
  return action !== 'repeatable' && isResultRule({ verdict: action });
}

export function fitsAction(form: RuleForm, type: SignalType): boolean {
  return type.startsWith('result.') === isAboutResults(form);
}

function signalIn({ type, percent, above, sources, exceptSources }: SignalForm): unknown {
  return unlessBare({
    type,
    min_confidence: percent.trim() === '' ? undefined : numberIn(percent) / 100,
    amount_above: above.trim() === '' ? undefined : numberIn(above),
    sources: namesIn(sources),
    except_sources: namesIn(exceptSources),
  });
}

/** What the chosen action does not show stays in the form, in case the person switches back, but is not saved. */
function conditionsIn(form: RuleForm, seen: SeenTool[]): object | undefined {
  if (form.action === 'repeatable') return undefined;
  const onCalls = !isAboutResults(form);
  const isText = (path: string) =>
    isTextField(seen, { origins: namesIn(form.origins), tools: namesIn(form.tools) }, path);
  return unlessBare({
    risk: unlessEmpty(form.risk),
    signals: unlessEmpty(form.signals.filter(({ type }) => fitsAction(form, type)).map(signalIn)),
    arguments: onCalls
      ? unlessEmpty(form.comparisons.map((comparison) => comparisonIn(comparison, isText)))
      : undefined,
    rate: onCalls && form.calls.trim() !== '' ? { calls: numberIn(form.calls), seconds: form.seconds } : undefined,
  });
}

export function ruleIn(form: RuleForm, id: string, seen: SeenTool[] = []): { rule?: Rule; errors: FormErrors } {
  const { action } = form;
  const candidate = unlessBare({
    id,
    note: form.note.trim() || undefined,
    scope: unlessBare({
      origins: namesIn(form.origins),
      except_origins: namesIn(form.except_origins),
      tools: namesIn(form.tools),
      except_tools: namesIn(form.except_tools),
      agents: namesIn(form.agents),
      except_agents: namesIn(form.except_agents),
      frames: unlessEmpty(form.frames),
    }),
    when: conditionsIn(form, seen),
    verdict: action === 'repeatable' ? 'allow' : action,
    remedy: form.remedy.trim() || undefined,
    passkey: (action === 'ask' && form.passkey) || undefined,
    repeatable: action === 'repeatable' || undefined,
    stage: form.stage,
  });
  const { data, error } = ruleSchema.safeParse(candidate, { error: issueWording });
  return {
    rule: data && form.isPaused ? paused(data) : data,
    errors: new Map(error?.issues.map(({ path, message }) => [path.join('.'), `${message}.`])),
  };
}

/** The first error at a path or below it. */
export function errorAt(errors: FormErrors, path: string): string | undefined {
  return [...errors].find(([key]) => `${key}.`.startsWith(`${path}.`))?.[1];
}
