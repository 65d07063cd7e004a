import { useId, useState } from 'preact/hooks';
import type { Pairing } from '../../protocol/agents';
import { TimeLeft } from '../approvals/time-left';
import { ArmedButton, TrustedButton } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { send } from '../kit/send';
import { rich, t } from '../kit/text';
import { namesIn } from '../rules/rule-form';
import { AgentName } from './agent-name';
import { areSites, SitesField } from './sites-field';

export function PairingCard({ pairing: { id, name, code, expiresAt, replaces } }: { pairing: Pairing }) {
  const titleId = useId();
  const [sites, setSites] = useState(replaces?.origins?.join(', ') ?? '');
  const pair = () => send({ type: 'pair_agent', id, origins: namesIn(sites) }, t('agents_paired'));
  return (
    <article class="card" aria-labelledby={titleId}>
      <div class="card-body stack">
        <div>
          <TimeLeft until={expiresAt} />
          <h3 id={titleId}>{rich('agents_pair', <AgentName name={name} />)}</h3>
        </div>
        {replaces && <Notice tone="warn">{t('agents_replaces')}</Notice>}
        <p>{t('agents_compare')}</p>
        <p class="pairing-code">{code}</p>
        <p class="muted small">{t('agents_pair_why')}</p>
        <SitesField value={sites} onChange={setSites} />
      </div>
      <div class="card-foot" data-more={t('approvals_more_below')}>
        <div class="decision">
          <TrustedButton aria-describedby={titleId} onPress={() => send({ type: 'reject_agent', id })}>
            {t('approvals_reject')}
          </TrustedButton>
          <ArmedButton
            kind="primary"
            aria-describedby={titleId}
            subject={`${id} ${sites}`}
            disabled={!areSites(sites)}
            onPress={pair}
          >
            {t('approvals_approve')}
          </ArmedButton>
        </div>
      </div>
    </article>
  );
}
