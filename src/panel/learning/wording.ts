import { type Figures, percent } from '../../review/figures';
import type { Shortfall } from '../../review/rollout';
import { plural, t } from '../kit/text';

/** A rule's figures as one sentence, with counts in place of shares. */
export function scoreText({ truePositives, falsePositives, falseNegatives, trueNegatives }: Figures): string {
  const [unwanted, wanted] = [truePositives + falseNegatives, falsePositives + trueNegatives];
  const caught = plural('learning_score', unwanted, truePositives);
  if (wanted === 0) return caught;
  const rest =
    falsePositives > 0 ? t('learning_score_wrong', wanted, falsePositives) : plural('learning_score_clean', wanted);
  return `${caught} ${rest}`;
}

export function shortfallText({ measure, needed, actual }: Shortfall): string {
  if (measure === 'labelled') return plural('learning_needs_labels', needed - (actual ?? 0));
  if (measure === 'falsePositives') return plural('learning_needs_no_mistake', actual ?? 0);
  if (actual === null) return t(`learning_no_${measure}`, percent(needed));
  return t(`learning_needs_${measure}`, percent(needed), percent(actual));
}
