import type { ComponentChildren } from 'preact';
import type { Kept } from '../../../log/format/event';
import { unwrapped } from '../../../protocol/result-parts';
import { formatBytes } from '../../kit/format';
import { Disclosure } from '../../kit/section';
import { SiteText } from '../../kit/site-text';
import { t } from '../../kit/text';
import { Value } from '../../kit/value-view';

/** A result of up to this size takes a few lines. */
const SHORT_RESULT = 200;

type Props = {
  title: string;
  kept: Kept;
  /** A result is read out of its wrapping, and starts closed unless it is short. */
  isResult?: boolean;
  /** A better drawing of the whole value. */
  children?: ComponentChildren;
};

/** What the log kept of a value, saying so where that is less than all. */
export function KeptView({ title, kept: { value, excerpt, bytes, redacted }, isResult, children }: Props) {
  const caption = <span class="log-caption">{title}</span>;
  const content = (
    <>
      {value !== undefined && (children || <Value value={isResult ? unwrapped(value) : value} />)}
      {value === undefined && excerpt !== undefined && <SiteText text={excerpt} block code />}
      {value === undefined && (
        <p class="muted small">
          {t(excerpt === undefined ? 'activity_kept_digest' : 'activity_kept_excerpt', formatBytes(bytes))}
        </p>
      )}
      {redacted && <p class="muted small">{t('activity_kept_redacted')}</p>}
    </>
  );
  if (isResult && bytes > SHORT_RESULT) return <Disclosure summary={caption}>{content}</Disclosure>;
  return (
    <div class="stack tight log-kept">
      {caption}
      {content}
    </div>
  );
}
