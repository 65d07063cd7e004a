import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Rule } from '../../policy/rule';
import type { ToolClass } from '../../policy/ruleset';
import { seenIn, unseenIn } from '../../policy/seen';
import { listed } from '../../policy/wording';
import { Icon } from '../kit/icon';
import { panelState } from '../kit/state';
import { rich, t } from '../kit/text';
import { fieldText } from './comparison-form';
import { seenTools } from './recent';
import { Sentence } from './sentence';

/** Says which of a rule's names match nothing that Hatchway has seen. They may be right all the same. */
export function UnseenNote({ rule }: { rule: Rule }) {
  const seen = seenTools.value;
  const unseen = useMemo(() => seen && unseenIn(seen, rule), [seen, rule]);
  if (!unseen) return null;
  const paired = (panelState.value?.agents ?? []).map(({ name }) => name.toLowerCase());
  const agents = (rule.scope?.agents ?? []).filter((name) => !paired.includes(name.toLowerCase()));
  const [fields, texts] = [unseen.fields.map(fieldText), unseen.texts.map(fieldText)];
  const names = { origins: unseen.origins, tools: unseen.tools, fields, texts, agents };
  const kinds = (['origins', 'tools', 'fields', 'texts', 'agents'] as const).filter((kind) => names[kind].length > 0);
  if (kinds.length === 0 && !unseen.matchesNothing) return null;
  const quoted = (list: string[]) =>
    listed(
      list.map((name) => `“${name}”`),
      'or',
    );
  return (
    <Note>
      {unseen.matchesNothing && <strong>{t('rules_unseen')} </strong>}
      {kinds.map((kind) => [rich(`rules_unseen_${kind}`, <Sentence key={kind} text={quoted(names[kind])} />), ' '])}
    </Note>
  );
}

/** Unlike a rule, a class holds only for a name that is spelled exactly so. */
export function UnseenClassNote({ entry: { origin, tool } }: { entry: ToolClass }) {
  const seen = seenTools.value;
  if (!seen || seenIn(seen, { origins: [origin] }).some(({ name }) => name === tool)) return null;
  return <Note>{t('rules_unseen_class')}</Note>;
}

function Note({ children }: { children: ComponentChildren }) {
  return (
    <p class="small rule-unseen">
      <Icon name="alert" />
      <span>{children}</span>
    </p>
  );
}
