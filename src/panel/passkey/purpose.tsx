import { Origin } from '../kit/origin';
import { ToolName } from '../kit/site-text';
import { plural, rich, t } from '../kit/text';

/** What the passkey is being asked for. `isLasting`: a grant or a trust comes with the approval. */
export type Purpose =
  | { is: 'enrolment' | 'undo' | 'change' }
  | { is: 'approval'; calls: { id: string; tool: string; origin: string }[]; isLasting: boolean };

export function PurposeText({ purpose }: { purpose: Purpose }) {
  if (purpose.is !== 'approval') return <p>{t(`passkey_for_${purpose.is}`)}</p>;
  const [first, ...others] = purpose.calls;
  return (
    <p>
      {first && rich('passkey_for_approval', <ToolName name={first.tool} />, <Origin origin={first.origin} brief />)}{' '}
      {others.length > 0 && plural('passkey_for_more', others.length)} {purpose.isLasting && t('passkey_for_lasting')}
    </p>
  );
}
