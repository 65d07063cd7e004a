import { parseOriginPattern } from '../../policy/origin-pattern';
import { TextField } from '../kit/fields';
import { t } from '../kit/text';
import { namesIn } from '../rules/rule-form';

export const areSites = (text: string) => (namesIn(text) ?? []).every(parseOriginPattern);

/** The sites that an agent may use. */
export function SitesField({ value, onChange }: { value: string; onChange: (text: string) => void }) {
  return (
    <TextField
      label={t('agents_sites')}
      placeholder={t('agents_any_site')}
      hint={t('agents_sites_hint')}
      error={areSites(value) ? undefined : t('agents_bad_site')}
      value={value}
      onChange={onChange}
    />
  );
}
