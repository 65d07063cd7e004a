import { useId, useState } from 'preact/hooks';
import { admitsAgent } from '../../policy/agent-scope';
import type { AgentPolicy, AgentView } from '../../protocol/agents';
import { TrustedButton } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { send } from '../kit/send';
import { SiteText } from '../kit/site-text';
import { panelState } from '../kit/state';
import { rich, t } from '../kit/text';
import { namesIn } from '../rules/rule-form';
import { AgentName } from './agent-name';
import { areSites, SitesField } from './sites-field';

export function AgentsSection() {
  const state = panelState.value;
  if (!state) return null;
  const { agents, agentPolicy, hasHost } = state;
  return (
    <Section name="agents" title={t('agents_title')}>
      <Managed policy={agentPolicy} />
      {!hasHost && <p class="muted">{rich('agents_no_host', <code>hatchway connect</code>)}</p>}
      {hasHost && agents.length === 0 && <p class="muted">{t('agents_none')}</p>}
      {agents.length > 0 && (
        <>
          <ul class="list">
            {agents
              .toSorted((a, b) => a.pairedAt - b.pairedAt)
              .map((agent) => (
                <Agent
                  key={`${agent.name} ${agent.origins}`}
                  agent={agent}
                  isAdmitted={admitsAgent(agentPolicy, agent.name)}
                />
              ))}
          </ul>
          <p class="muted small">{t('agents_shell')}</p>
        </>
      )}
    </Section>
  );
}

function Managed({ policy: { isForbidden, isInvalid, names, origins } }: { policy: AgentPolicy }) {
  if (isForbidden || isInvalid)
    return (
      <Notice tone={isInvalid ? 'danger' : 'info'}>
        {t(isInvalid ? 'agents_policy_invalid' : 'agents_forbidden')}
      </Notice>
    );
  return (
    <>
      {names && <Notice tone="info">{rich('agents_only_names', <SiteText text={names.join(', ')} code />)}</Notice>}
      {origins && <Notice tone="info">{rich('agents_only_sites', <SiteText text={origins.join(', ')} code />)}</Notice>}
    </>
  );
}

function Agent({
  agent: { name, origins = [], pairedAt, lastUsedAt },
  isAdmitted,
}: {
  agent: AgentView;
  isAdmitted: boolean;
}) {
  const nameId = useId();
  const [sites, setSites] = useState(origins.join(', '));
  const save = () => send({ type: 'scope_agent', name, origins: namesIn(sites) }, t('agents_scoped'));
  return (
    <li class="stack tight">
      <div class="spread">
        <span id={nameId}>
          <AgentName name={name} />
        </span>
        <TrustedButton
          aria-describedby={nameId}
          onPress={() => send({ type: 'revoke_agent', name }, t('agents_revoked'))}
        >
          {t('settings_revoke')}
        </TrustedButton>
      </div>
      <p class="muted small">
        {lastUsedAt ? t('agents_last_use', formatTime(lastUsedAt)) : t('agents_unused')} ·{' '}
        {t('agents_since', formatTime(pairedAt))}
      </p>
      {!isAdmitted && <p class="field-error">{t('agents_not_admitted')}</p>}
      <SitesField value={sites} onChange={setSites} />
      {sites !== origins.join(', ') && (
        <TrustedButton aria-describedby={nameId} disabled={!areSites(sites)} onPress={save}>
          {t('agents_save')}
        </TrustedButton>
      )}
    </li>
  );
}
