import { useMemo, useState } from 'preact/hooks';
import { describeRule } from '../../policy/describe';
import type { Rule } from '../../policy/rule';
import { Badge } from '../kit/badges';
import { Button } from '../kit/buttons';
import { TextField } from '../kit/fields';
import { usePaged } from '../kit/paged';
import { t } from '../kit/text';
import { Fired } from '../learning/fired';
import { Sentence } from './sentence';
import { Row } from './sentence-list';
import { UnseenNote } from './unseen-note';

const FIRST_RULES = 12;

export type OnEdit = (rule: Rule) => void;

function RuleSentence({ rule }: { rule: Rule }) {
  const { stage = 'block' } = rule;
  return (
    <>
      <Sentence text={describeRule(rule)} />{' '}
      {stage !== 'block' && <Badge tone="neutral">{t(`kit_stage_${stage}`)}</Badge>}
    </>
  );
}

function RuleRow({ rule, onEdit }: { rule: Rule; onEdit?: OnEdit }) {
  const edit = (id: string) => (
    <Button kind="link" aria-describedby={id} onPress={() => onEdit?.(rule)}>
      {t('rules_edit')}
    </Button>
  );
  return (
    <Row action={onEdit && edit}>
      <p>
        <RuleSentence rule={rule} />
      </p>
      {rule.note && (
        <p class="muted small">
          <Sentence text={rule.note} />
        </p>
      )}
      {onEdit && <UnseenNote rule={rule} />}
      <Fired id={rule.id} isManaged={!onEdit} />
    </Row>
  );
}

function searchText(rule: Rule): string {
  const { origins = [], tools = [] } = rule.scope ?? {};
  return [rule.id, rule.note, describeRule(rule), origins, tools].join(' ').toLowerCase();
}

/** Without `onEdit` the rules are locked. */
export function RuleList({ rules, onEdit }: { rules: Rule[]; onEdit?: OnEdit }) {
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isSearching = words.length > 0;
  const texts = useMemo(() => (isSearching ? rules.map(searchText) : []), [rules, isSearching]);
  const found = rules.filter((_, index) => words.every((word) => texts[index]?.includes(word)));
  const [shown, more] = usePaged(found, FIRST_RULES);
  return (
    <>
      {(rules.length > FIRST_RULES || query) && (
        <TextField type="search" label={t('rules_search', rules.length)} value={query} onChange={setQuery} />
      )}
      {isSearching && (
        <p class="muted small" role="status">
          {t('rules_found', found.length)}
        </p>
      )}
      {shown.length > 0 && (
        <ul class="list">
          {shown.map((rule) => (
            <RuleRow key={rule.id} rule={rule} onEdit={onEdit} />
          ))}
        </ul>
      )}
      {more}
    </>
  );
}
