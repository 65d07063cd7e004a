import { type Comparison, NUMBER_OPS, TEXT_OPS } from '../../policy/rule';
import { OP_WORDS } from '../../policy/wording';
import { Button } from '../kit/buttons';
import { SelectField, TextField } from '../kit/fields';
import { t } from '../kit/text';
import { type ComparisonForm, takesList, takesValue } from './comparison-form';
import { FieldOffers } from './offers';
import { errorAt, type FormErrors, type RuleForm } from './rule-form';

type Op = Comparison['op'];

const OPS: Op[] = [...NUMBER_OPS, 'equals', 'not_equals', 'one_of', 'not_one_of', ...TEXT_OPS, 'present', 'absent'];

function valueHint(op: Op): string | undefined {
  if (takesList(op)) return t('rules_value_list_hint');
  if (op === 'equals' || op === 'not_equals') return t('rules_value_hint');
  return op === 'matches' || op === 'not_matches' ? t('rules_value_pattern_hint') : undefined;
}

type Props = { form: RuleForm; errors: FormErrors; onChange: (comparisons: ComparisonForm[]) => void };

export function ComparisonFields({ form: { comparisons, origins, tools }, errors, onChange }: Props) {
  function fields(comparison: ComparisonForm, index: number) {
    const change = (part: Partial<ComparisonForm>) => onChange(comparisons.with(index, { ...comparison, ...part }));
    const isWrong = (part: string) => errorAt(errors, `when.arguments.${index}.${part}`);
    const isNumber = NUMBER_OPS.some((op) => op === comparison.op);
    return (
      <fieldset key={index} class="stack rule-comparison" aria-label={t('rules_comparison', index + 1)}>
        <TextField
          label={t('rules_field')}
          placeholder="amount"
          hint={t('rules_field_hint')}
          error={isWrong('path') && t('rules_error_field')}
          value={comparison.field}
          onChange={(field) => change({ field })}
        />
        <FieldOffers {...{ origins, tools }} typed={comparison.field} onChange={(field) => change({ field })} />
        <SelectField
          label={t('rules_test')}
          options={OPS.map((op) => ({ value: op, label: OP_WORDS[op] }))}
          value={comparison.op}
          onChange={(op) => change({ op })}
        />
        {takesValue(comparison.op) && (
          <TextField
            label={t('rules_value')}
            hint={valueHint(comparison.op)}
            error={isWrong('value') && t(isNumber ? 'rules_error_number' : 'rules_error_value')}
            value={comparison.value}
            onChange={(value) => change({ value })}
          />
        )}
        <Button kind="link" onPress={() => onChange(comparisons.toSpliced(index, 1))}>
          {t('rules_comparison_remove')}
        </Button>
      </fieldset>
    );
  }
  return (
    <>
      {comparisons.map(fields)}
      <Button kind="link" onPress={() => onChange([...comparisons, { field: '', op: 'greater_than', value: '' }])}>
        {t('rules_comparison_add')}
      </Button>
    </>
  );
}
