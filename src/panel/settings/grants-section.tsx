import type { GrantView } from '../../protocol/grant';
import { TrustedButton } from '../kit/buttons';
import { formatNumber, formatTime } from '../kit/format';
import { PlaceView } from '../kit/origin';
import { usePaged } from '../kit/paged';
import { Section } from '../kit/section';
import { send } from '../kit/send';
import { ToolName } from '../kit/site-text';
import { panelState } from '../kit/state';
import { Loading } from '../kit/states';
import { plural, t } from '../kit/text';
import { GrantTermsText } from './grant-terms';

const FIRST_GRANTS = 20;

export function GrantsSection() {
  const grants = panelState.value?.grants;
  const [shown, more] = usePaged(grants?.toSorted((a, b) => b.givenAt - a.givenAt) ?? [], FIRST_GRANTS);
  return (
    <Section title={t('settings_grants')}>
      {grants ? <p class="muted">{t(grants.length ? 'settings_grants_hint' : 'settings_no_grants')}</p> : <Loading />}
      {shown.length > 0 && (
        <ul class="list">
          {shown.map((grant) => (
            <Grant key={grant.id} grant={grant} />
          ))}
        </ul>
      )}
      {more}
    </Section>
  );
}

function describeUse({ terms, used, spent, givenAt }: GrantView): string {
  return [
    terms.uses ? t('settings_used_of', used, terms.uses) : plural('settings_used', used),
    terms.amount?.total !== undefined && t('settings_spent', formatNumber(spent), formatNumber(terms.amount.total)),
    terms.minutes
      ? t('settings_ends', formatTime(givenAt + terms.minutes * 60_000))
      : t('settings_given', formatTime(givenAt)),
  ]
    .filter(Boolean)
    .join(' · ');
}

function Grant({ grant }: { grant: GrantView }) {
  const nameId = `grant-${grant.id}`;
  return (
    <li class="stack tight">
      <div class="spread">
        <span id={nameId}>
          <ToolName name={grant.tool} />
        </span>
        <TrustedButton
          aria-describedby={nameId}
          onPress={() => send({ type: 'revoke_grant', id: grant.id }, t('settings_revoked'))}
        >
          {t('settings_revoke')}
        </TrustedButton>
      </div>
      <PlaceView place={grant} />
      <p>
        {t('settings_runs_unasked')} <GrantTermsText terms={grant.terms} />
      </p>
      <p class="muted small">{describeUse(grant)}</p>
    </li>
  );
}
