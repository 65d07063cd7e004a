import { useEffect, useRef } from 'preact/hooks';
import type { Card } from '../../protocol/card';
import { ChangeList } from '../kit/change-list';
import { Notice } from '../kit/notice';
import { t } from '../kit/text';

/** What changed between the card and its approval. It stands in the card's foot, so Approve is never in view without it. */
export function DriftView({ steps }: { steps: Card[] }) {
  const drifted = steps.filter(({ drift }) => drift);
  const box = useRef<HTMLElement>(null);
  const digests = drifted.map(({ digest }) => digest).join();
  useEffect(() => box.current?.closest('article')?.scrollIntoView({ block: 'start' }), [digests]);
  if (drifted.length === 0) return null;
  // The steps of a plan may all have seen the same change.
  const changes = new Map(
    drifted.flatMap(({ drift }) => drift?.changes ?? []).map((each) => [JSON.stringify(each), each]),
  );
  const isFilled = drifted.some(({ drift }) => drift?.isAfterFilling);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, also by keyboard
    <section class="drift stack tight" ref={box} tabIndex={0} aria-label={t('approvals_changed')}>
      <Notice tone="warn">{t(isFilled ? 'approvals_drift_filled' : 'approvals_drift')}</Notice>
      <ChangeList changes={[...changes.values()]} />
    </section>
  );
}
