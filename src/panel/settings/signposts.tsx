// Links to the settings, from where a person may look for them and not see them.
import { Button } from '../kit/buttons';
import { openSection, type SectionName } from '../kit/navigation';
import { Section } from '../kit/section';
import { t } from '../kit/text';
import './settings.css';

const IN_APPROVALS: SectionName[] = ['grants', 'agents', 'passkey', 'waiting'];

function Links({ lead, names }: { lead?: string; names: SectionName[] }) {
  return (
    <p class="signpost">
      {lead && <span class="muted small">{lead}</span>}
      {names.map((name) => (
        <Button key={name} kind="link" onPress={() => openSection(name)}>
          {t(`settings_link_${name}`)}
        </Button>
      ))}
    </p>
  );
}

/** For the head of Approvals, once receipts have pushed its settings out of sight. */
export function SettingsLinks() {
  return (
    <nav aria-label={t('settings_title')}>
      <Links names={IN_APPROVALS} />
    </nav>
  );
}

/** For Rules. */
export function Signpost() {
  return (
    <Section title={t('settings_elsewhere')}>
      <div>
        <Links lead={t('settings_in_approvals')} names={IN_APPROVALS} />
        <Links lead={t('settings_in_activity')} names={['forwarding']} />
      </div>
    </Section>
  );
}
