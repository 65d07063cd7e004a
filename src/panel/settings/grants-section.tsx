import { useEffect, useState } from 'preact/hooks';
import { expiryOf, grantEnd } from '../../policy/grant';
import type { GrantView, Trust } from '../../protocol/grant';
import { TrustedButton } from '../kit/buttons';
import { formatNumber, formatTime } from '../kit/format';
import { PlaceView } from '../kit/origin';
import { usePaged } from '../kit/paged';
import { Section } from '../kit/section';
import { send } from '../kit/send';
import { panelState } from '../kit/state';
import { Loading } from '../kit/states';
import { plural, t } from '../kit/text';
import { ToolSubject } from '../kit/tool-subject';
import { Direction } from './direction';
import { GrantTermsText } from './grant-terms';

const FIRST_GRANTS = 20;

export function GrantsSection() {
  const grants = panelState.value?.grants;
  const trusts = panelState.value?.trusts ?? [];
  const [shown, more] = usePaged(grants?.toSorted((a, b) => b.givenAt - a.givenAt) ?? [], FIRST_GRANTS);
  return (
    <Section name="grants" title={t('settings_grants')}>
      {grants ? (
        <p class="muted">{t(grants.length + trusts.length ? 'settings_grants_hint' : 'settings_no_grants')}</p>
      ) : (
        <Loading />
      )}
      {shown.length + trusts.length > 0 && (
        <ul class="list">
          {trusts.map((trust) => (
            <TrustRow key={trust.id} trust={trust} />
          ))}
          {shown.map((grant) => (
            <Grant key={grant.id} grant={grant} />
          ))}
        </ul>
      )}
      {more}
    </Section>
  );
}

function describeUse({ terms, used, spent, refused, givenAt }: GrantView): string {
  return [
    terms.uses ? t('settings_used_of', used, terms.uses) : plural('settings_used', used),
    refused && t('settings_refused', refused),
    terms.amount?.total !== undefined && t('settings_spent', formatNumber(spent), formatNumber(terms.amount.total)),
    terms.minutes
      ? t('settings_ends', formatTime(expiryOf({ givenAt, terms })))
      : t('settings_given', formatTime(givenAt)),
  ]
    .filter(Boolean)
    .join(' · ');
}

function TrustRow({ trust: { id, from, to, terms, givenAt } }: { trust: Trust }) {
  return (
    <li class="stack tight">
      <div class="spread">
        <span id={`trust-${id}`}>
          {t('settings_trusted')} <Direction from={from} to={to} />
        </span>
        <TrustedButton
          aria-describedby={`trust-${id}`}
          onPress={() => send({ type: 'revoke_trust', id }, t('settings_trust_revoked'))}
        >
          {t('settings_revoke')}
        </TrustedButton>
      </div>
      <p class="muted small">
        {terms.minutes ? t('settings_ends', formatTime(expiryOf({ givenAt, terms }))) : t('settings_terms_always')}
      </p>
    </li>
  );
}

/** Why a grant answers nothing any more. No message tells the panel that its time is over, so it waits for that itself. */
function useEnd(grant: GrantView): 'used_up' | 'expired' | undefined {
  const [, redraw] = useState(0);
  const { terms, spent, givenAt } = grant;
  useEffect(() => {
    const left = givenAt + (terms.minutes ?? 0) * 60_000 - Date.now();
    const timer = left > 0 ? setTimeout(() => redraw(left), Math.min(left + 1, 2 ** 31 - 1)) : undefined;
    return () => clearTimeout(timer);
  }, [givenAt, terms.minutes]);
  const end = grantEnd(grant, Date.now());
  if (end === 'expired') return end;
  return end || spent >= (terms.amount?.total ?? Infinity) ? 'used_up' : undefined;
}

function Grant({ grant }: { grant: GrantView }) {
  const end = useEnd(grant);
  const nameId = `grant-${grant.id}`;
  return (
    <li class="stack tight">
      <div class="spread">
        <span id={nameId}>
          <ToolSubject {...grant} />
        </span>
        <TrustedButton
          aria-describedby={nameId}
          onPress={() => send({ type: 'revoke_grant', id: grant.id }, t('settings_revoked'))}
        >
          {t(end ? 'settings_remove' : 'settings_revoke')}
        </TrustedButton>
      </div>
      <PlaceView place={grant} />
      <p>
        {t(end ? `settings_grant_${end}` : 'settings_runs_unasked')} <GrantTermsText terms={grant.terms} />
      </p>
      <p class="muted small">{describeUse(grant)}</p>
    </li>
  );
}
