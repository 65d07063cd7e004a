import type { Card } from '../../protocol/card';
import type { TrustTerms } from '../../protocol/grant';
import { siteOf } from '../../protocol/site';
import { Checkbox, SelectField } from '../kit/fields';
import { formatMinutes } from '../kit/format';
import { t } from '../kit/text';
import { Direction } from '../settings/direction';
import { MINUTES } from './grant-options';

type Props = { card: Card; terms?: TrustTerms; onChange: (terms?: TrustTerms) => void };

/** Lets an approval trust the data of one site towards another, so that copying many records costs one prompt. */
export function TrustOptions({ card, terms, onChange }: Props) {
  const spans = [
    ...MINUTES.map((minutes) => ({ value: String(minutes), label: formatMinutes(minutes) })),
    { value: '', label: t('approvals_grant_span_always') },
  ];
  return (
    <>
      <Checkbox
        label={
          <>
            {t('approvals_trust')} <Direction from={card.trustable.join(', ')} to={siteOf(card.place.origin)} />
          </>
        }
        value={terms !== undefined}
        onChange={(on) => onChange(on ? { minutes: 60 } : undefined)}
      />
      {terms && (
        <div class="grant-form">
          <SelectField
            label={t('approvals_trust_span')}
            value={String(terms.minutes ?? '')}
            options={spans}
            onChange={(minutes) => onChange(minutes ? { minutes: Number(minutes) } : {})}
          />
        </div>
      )}
    </>
  );
}
