import { useId } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { canonical } from '../../protocol/canonical';
import type { GrantDraft } from '../../review/draft-grants';
import { grantJudge } from '../../review/grant-judge';
import { Badge } from '../kit/badges';
import { ArmedButton, Button } from '../kit/buttons';
import { PlaceView } from '../kit/origin';
import { Disclosure } from '../kit/section';
import { send } from '../kit/send';
import { plural, rich, t } from '../kit/text';
import { ToolSubject } from '../kit/tool-subject';
import { GrantTermsText } from '../settings/grant-terms';
import { ReplayView } from './replay-view';

type Props = { policy: Policy; draft: GrantDraft; onGiven: () => void; onDismiss: () => void };

export function GrantCard({ policy, draft, onGiven, onDismiss }: Props) {
  const about = useId();
  const { grant, figures } = draft;

  async function give(): Promise<void> {
    const { ok } = await send({ type: 'give_grant', ...grant }, t('learning_granted'));
    if (ok) onGiven();
  }

  return (
    <li class="stack learning-card">
      <p>
        <Badge tone="info">{t('learning_grant_draft')}</Badge>
      </p>
      <div class="stack tight">
        <p id={about} class="learning-subject">
          {rich('learning_grant', <ToolSubject {...grant} />, <GrantTermsText terms={grant.terms} />)}
        </p>
        <PlaceView place={grant} />
        <p>{plural('learning_grant_score', figures.truePositives)}</p>
      </div>
      <div class="row">
        <ArmedButton kind="primary" subject={canonical(grant)} aria-describedby={about} onPress={give}>
          {t('learning_give')}
        </ArmedButton>
        <Button aria-describedby={about} onPress={onDismiss}>
          {t('learning_dismiss')}
        </Button>
      </div>
      <Disclosure summary={t('learning_replay')}>
        <ReplayView makeJudge={() => grantJudge(policy, grant)} inputs={[policy, canonical(draft)]} />
      </Disclosure>
    </li>
  );
}
