import { useMemo } from 'preact/hooks';
import { asAmount } from '../../policy/grant';
import type { Card } from '../../protocol/card';
import { AgentName } from '../agents/agent-name';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import { formatMinutes } from '../kit/format';
import { usePaged } from '../kit/paged';
import { rich, t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { ArgumentIs, argumentName } from '../settings/grant-terms';
import { type Argument, argumentsOf, firstForm, type GrantForm, isBadCeiling, SPANS } from './grant-form';

export const MINUTES = [15, 60, 480, 1440, 10_080];
const FIRST_ARGUMENTS = 6;
const OFFERED_AMOUNTS = 30;

type Props = { card: Card; form?: GrantForm; onChange: (form?: GrantForm) => void };
type FieldsProps = { offered: Argument[]; form: GrantForm; change: (part: Partial<GrantForm>) => void };

export function GrantOptions({ card, form, onChange }: Props) {
  const isOpen = form !== undefined;
  const { agent } = card.place;
  const offered = useMemo(() => (isOpen ? argumentsOf(card) : []), [card, isOpen]);
  const fields = form && { offered, form, change: (part: Partial<GrantForm>) => onChange({ ...form, ...part }) };
  return (
    <>
      <Checkbox
        label={t('approvals_grant')}
        value={isOpen}
        onChange={(on) => onChange(on ? firstForm(card) : undefined)}
      />
      {fields && (
        <div class="grant-form stack">
          <Span {...fields} />
          {agent && (
            <Checkbox
              label={rich('agents_only', <AgentName name={agent} />)}
              value={!!fields.form.agent}
              onChange={(on) => fields.change({ agent: on ? agent : undefined })}
            />
          )}
          <Values {...fields} />
          <Ceiling {...fields} />
        </div>
      )}
    </>
  );
}

function Span({ form, change }: FieldsProps) {
  return (
    <div class="row">
      <SelectField
        label={t('approvals_grant_span')}
        value={form.span}
        options={SPANS.map((value) => ({ value, label: t(`approvals_grant_span_${value}`) }))}
        onChange={(span) => change({ span })}
      />
      {form.span === 'uses' && (
        <TextField isNumber label={t('approvals_grant_uses')} value={form.uses} onChange={(uses) => change({ uses })} />
      )}
      {form.span === 'minutes' && (
        <SelectField
          label={t('approvals_grant_minutes')}
          value={form.minutes}
          options={MINUTES.map((minutes) => ({ value: String(minutes), label: formatMinutes(minutes) }))}
          onChange={(minutes) => change({ minutes })}
        />
      )}
    </div>
  );
}

function Values({ offered, form: { values }, change }: FieldsProps) {
  const [shown, more] = usePaged(offered, FIRST_ARGUMENTS);
  if (offered.length === 0) return null;
  return (
    <fieldset>
      <legend>{t('approvals_grant_values')}</legend>
      {shown.map((argument) => {
        const others = values.filter(({ path }) => path !== argument.path);
        return (
          <Checkbox
            key={argument.path}
            label={<ArgumentIs {...argument} />}
            value={others.length < values.length}
            onChange={(on) => change({ values: on ? [...others, argument] : others })}
          />
        );
      })}
      {more}
    </fieldset>
  );
}

function Ceiling({ offered, form: { amount }, change }: FieldsProps) {
  const numbers = offered.filter(({ value }) => asAmount(value) !== undefined).slice(0, OFFERED_AMOUNTS);
  if (numbers.length === 0) return null;
  function choose(path: string): void {
    const chosen = numbers.find((number) => number.path === path);
    change({ amount: chosen && { path, each: String(chosen.value), total: '' } });
  }
  return (
    <>
      <SelectField
        label={t('approvals_grant_amount')}
        value={amount?.path ?? ''}
        options={[
          { value: '', label: t('approvals_grant_no_amount') },
          ...numbers.map(({ path }) => ({ value: path, label: withHiddenSpelled(argumentName(path)) })),
        ]}
        onChange={choose}
      />
      {amount && (
        <div class="row">
          {(['each', 'total'] as const).map((ceiling) => (
            <TextField
              key={ceiling}
              isNumber
              error={isBadCeiling(amount[ceiling]) ? t('approvals_bad_number') : undefined}
              label={t(`approvals_grant_${ceiling}`)}
              value={amount[ceiling]}
              onChange={(text) => change({ amount: { ...amount, [ceiling]: text } })}
            />
          ))}
        </div>
      )}
    </>
  );
}
