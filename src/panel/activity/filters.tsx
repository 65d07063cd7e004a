import { useRef } from 'preact/hooks';
import { RISKS, VERDICTS } from '../../protocol/tool';
import { Button } from '../kit/buttons';
import { SelectField } from '../kit/fields';
import { t } from '../kit/text';
import type { Choice } from './browsing';
import { AgentField, SiteField, ToolField } from './name-fields';
import { PeriodFields } from './period';
import { useSource } from './source';

type Props = { choice: Choice; onChange: (part: Partial<Choice>) => void; onClear: () => void };

export function Filters({ choice, onChange, onClear }: Props) {
  const { showsFilters } = useSource().browsing;
  const open = showsFilters.value;
  const search = useRef<HTMLInputElement>(null);
  const { site, tool, agent, risk, verdict, only, period } = choice;
  const count = [site, tool, agent, risk, verdict, only, period.span !== 'any'].filter(Boolean).length;
  function clear(): void {
    onClear();
    search.current?.focus();
  }
  return (
    <search class="log-filters stack">
      <div class="row">
        <input
          ref={search}
          class="grow"
          type="search"
          aria-label={t('activity_search')}
          placeholder={t('activity_search')}
          spellcheck={false}
          value={choice.text ?? ''}
          onInput={(event) => onChange({ text: event.currentTarget.value })}
        />
        <Button aria-expanded={open} onPress={() => (showsFilters.value = !open)}>
          {t('activity_filters')} {count > 0 && <span class="log-count">{count}</span>}
        </Button>
      </div>
      {open && (
        <div class="box stack">
          <FilterFields choice={choice} onChange={onChange} />
          {count > 0 && (
            <Button kind="link" onPress={clear}>
              {t('activity_clear')}
            </Button>
          )}
        </div>
      )}
    </search>
  );
}

function FilterFields({ choice, onChange }: Omit<Props, 'onClear'>) {
  return (
    <div class="log-fields">
      <SiteField value={choice.site} onChange={(site) => onChange({ site, tool: undefined })} />
      <ToolField site={choice.site} value={choice.tool} onChange={(tool) => onChange({ tool })} />
      <AgentField value={choice.agent} onChange={(agent) => onChange({ agent })} />
      <OneOf
        label={t('activity_risk')}
        none={t('activity_any_risk')}
        options={RISKS.map((value) => ({ value, label: t(`kit_risk_${value}`) }))}
        value={choice.risk}
        onChange={(risk) => onChange({ risk })}
      />
      <OneOf
        label={t('activity_verdict')}
        none={t('activity_any_verdict')}
        options={VERDICTS.map((value) => ({ value, label: t(`activity_verdict_${value}`) }))}
        value={choice.verdict}
        onChange={(verdict) => onChange({ verdict })}
      />
      <OneOf
        label={t('activity_show')}
        none={t('activity_show_all')}
        options={(['calls', 'events'] as const).map((value) => ({ value, label: t(`activity_show_${value}`) }))}
        value={choice.only}
        onChange={(only) => onChange({ only })}
      />
      <PeriodFields value={choice.period} onChange={(period) => onChange({ period })} />
    </div>
  );
}

type OneOfProps<T> = {
  label: string;
  none: string;
  options: { value: T; label: string }[];
  value: T | undefined;
  onChange: (value: T | undefined) => void;
};

function OneOf<T extends string>({ label, none, options, value, onChange }: OneOfProps<T>) {
  return (
    <SelectField<T | ''>
      label={label}
      value={value ?? ''}
      options={[{ value: '', label: none }, ...options]}
      onChange={(chosen) => onChange(chosen || undefined)}
    />
  );
}
