import { useMemo } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { draftGrants } from '../../review/draft-grants';
import { draftRules } from '../../review/draft-rules';
import type { LabelledCall } from '../../review/labels';
import { canRollOut, REPEATS } from '../../review/rollout';
import { Button } from '../kit/buttons';
import { usePaged } from '../kit/paged';
import { panelState } from '../kit/state';
import { plural, t } from '../kit/text';
import { dismissedIds, setDismissed } from './dismissed';
import { GrantCard } from './grant-card';
import { RuleCard } from './rule-card';

const FIRST_CARDS = 4;

/** `onLeave`: a card is about to go, and the keyboard's focus with it. */
type Props = { policy: Policy; calls: LabelledCall[]; onLeave: () => void };

/** The rules in rollout, and the drafts. */
export function Candidates({ policy, calls, onLeave }: Props) {
  const [ruleDrafts, grantDrafts] = useMemo(
    () => [draftRules(policy, calls), draftGrants(policy, calls)] as const,
    [policy, calls],
  );
  const given = panelState.value?.grants ?? [];
  const ungiven = grantDrafts.filter(
    ({ grant }) =>
      !given.some(
        (held) => held.tool === grant.tool && held.origin === grant.origin && held.topOrigin === grant.topOrigin,
      ),
  );
  const dismissed = dismissedIds();
  const isOffered = ({ id }: { id: string }) => !dismissed.includes(id);
  const hidden = [...ruleDrafts, ...ungiven].filter((draft) => !isOffered(draft)).length;
  const staged = policy.own.ruleset.rules.filter((rule) => rule.stage && canRollOut(rule));
  // By id, so that no card moves under the pointer when its draft becomes a rule.
  const ordered = [...staged, ...ruleDrafts.filter(isOffered)].sort((a, b) => (a.id < b.id ? -1 : 1));
  // A rule that fired on a labelled call may be flagged, so it never waits behind "Show more".
  const fired = new Set(calls.flatMap(({ decision }) => decision.matched));
  const [rules, moreRules] = usePaged(ordered, FIRST_CARDS, ({ id }) => fired.has(id));
  const [grants, moreGrants] = usePaged(ungiven.filter(isOffered), FIRST_CARDS);

  function dismiss(ids: string[]): void {
    onLeave();
    setDismissed(ids);
  }

  return (
    <>
      {rules.length + grants.length === 0 && <p>{t('learning_empty', REPEATS)}</p>}
      {rules.length > 0 && (
        <ul class="stack learning-cards">
          {rules.map((rule) => (
            <RuleCard
              key={rule.id}
              {...{ policy, rule, calls, onLeave }}
              onDismiss={() => dismiss([...dismissed, rule.id])}
            />
          ))}
        </ul>
      )}
      {moreRules}
      {grants.length > 0 && (
        <ul class="stack learning-cards">
          {grants.map((draft) => (
            <GrantCard
              key={draft.id}
              {...{ policy, draft }}
              onGiven={onLeave}
              onDismiss={() => dismiss([...dismissed, draft.id])}
            />
          ))}
        </ul>
      )}
      {moreGrants}
      {hidden > 0 && (
        <Button kind="link" onPress={() => dismiss([])}>
          {plural('learning_show_dismissed', hidden)}
        </Button>
      )}
    </>
  );
}
