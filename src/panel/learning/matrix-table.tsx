import { type Figures, percent } from '../../review/figures';
import type { Label } from '../../review/labels';
import { formatNumber } from '../kit/format';
import { t } from '../kit/text';

function Count({ count, isMistake }: { count: number; isMistake?: boolean }) {
  return <td class={isMistake && count > 0 ? 'learning-mistake' : undefined}>{formatNumber(count)}</td>;
}

/** The confusion matrix, precision and recall, in words that need no statistics. */
export function MatrixTable({ figures, target }: { figures: Figures; target: Label }) {
  const { precision, recall } = figures;
  const other = target === 'wanted' ? 'unwanted' : 'wanted';
  return (
    <div class="stack tight">
      <table class="learning-matrix">
        <thead>
          <tr>
            <th scope="col">{t('learning_matrix')}</th>
            <th scope="col">{t(`learning_label_${target}`)}</th>
            <th scope="col">{t(`learning_label_${other}`)}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">{t(`learning_picked_${target}`)}</th>
            <Count count={figures.truePositives} />
            <Count count={figures.falsePositives} isMistake />
          </tr>
          <tr>
            <th scope="row">{t(`learning_left_${target}`)}</th>
            <Count count={figures.falseNegatives} isMistake />
            <Count count={figures.trueNegatives} />
          </tr>
        </tbody>
      </table>
      {precision !== null && <p class="muted small">{t(`learning_precision_${target}`, percent(precision))}</p>}
      {recall !== null && <p class="muted small">{t(`learning_recall_${target}`, percent(recall))}</p>}
    </div>
  );
}
