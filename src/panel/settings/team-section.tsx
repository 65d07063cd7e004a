import { mayErase } from '../../log/format/locks';
import { Section } from '../kit/section';
import { SiteText } from '../kit/site-text';
import { panelState } from '../kit/state';
import { plural, rich, t } from '../kit/text';
import { LockedBadge } from '../rules/locked-badge';

/** What an admin has set beside the ruleset. */
export function TeamSection() {
  const state = panelState.value;
  if (!state) return null;
  const { labels, locks, fault } = state;
  // Under an invalid policy the locks are a precaution, and not what the admin chose.
  if (fault === 'managed_policy') return null;
  const settings = Object.entries({
    device: labels.device && rich('settings_team_device', <SiteText text={labels.device} fixed />),
    person: labels.person && rich('settings_team_person', <SiteText text={labels.person} fixed />),
    days: locks.leastDays && plural('settings_team_days', locks.leastDays),
    erasing: !mayErase(locks) && t('settings_team_no_erasing'),
    keeping: locks.isLogLocked && t('settings_team_no_less'),
    passkey: locks.isPasskeyRequired && t('settings_team_passkey'),
  }).filter(([, sentence]) => sentence);
  if (settings.length === 0) return null;
  return (
    <Section title={t('settings_team')} action={<LockedBadge />}>
      <ul class="list">
        {settings.map(([key, sentence]) => (
          <li key={key}>{sentence}</li>
        ))}
      </ul>
    </Section>
  );
}
