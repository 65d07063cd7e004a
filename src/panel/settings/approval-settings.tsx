import { AgentsSection } from '../agents/agents-section';
import { ErrorBoundary } from '../kit/states';
import { t } from '../kit/text';
import { GrantsSection } from './grants-section';
import { WaitingSection } from './hold-section';
import { PasskeySection } from './passkey-section';
import './settings.css';

/** Who may ask, what answers for the person, and how they answer. It stands last in Approvals, so it never moves a card. */
export function ApprovalSettings() {
  return (
    <ErrorBoundary>
      <h2 class="settings-title">{t('settings_title')}</h2>
      <GrantsSection />
      <AgentsSection />
      <PasskeySection />
      <WaitingSection />
    </ErrorBoundary>
  );
}
