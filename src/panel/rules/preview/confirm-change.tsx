import { useMemo } from 'preact/hooks';
import type { Ruleset } from '../../../policy/ruleset';
import type { PublishCause } from '../../../store/rulesets';
import { Button, TrustedButton } from '../../kit/buttons';
import { readyValue } from '../../kit/query';
import { ErrorState, Loading } from '../../kit/states';
import { t } from '../../kit/text';
import { usePolicy } from '../use-policy';
import { ChangePreview } from './change-preview';

type Props = {
  change: (present: Ruleset) => Ruleset;
  cause: PublishCause;
  label: string;
  /** `basedOn` is the version that the preview was of. */
  onConfirm: (basedOn: string) => unknown;
  onCancel: () => void;
};

/** The preview, for a switch outside Rules that would otherwise take protection away at one press. */
export function ConfirmChange({ change, cause, label, onConfirm, onCancel }: Props) {
  const query = usePolicy();
  const policy = readyValue(query);
  const next = useMemo(() => policy && change(policy.own.ruleset), [policy, change]);
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  if (!policy || !next) return <Loading />;
  return (
    <div class="stack tight">
      <ChangePreview policy={policy} next={next} cause={cause} />
      <div class="row">
        <TrustedButton kind="primary" onPress={() => onConfirm(policy.own.version)}>
          {label}
        </TrustedButton>
        <Button onPress={onCancel}>{t('rules_cancel')}</Button>
      </div>
    </div>
  );
}
