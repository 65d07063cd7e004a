import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isWhole, type Scope } from '../../../log/format/export-format';
import { parseFingerprint } from '../../../log/format/signing';
import type { Problem } from '../../../log/format/verify/problem';
import type { Intact, Verification } from '../../../log/format/verify/verify-export';
import { TextField } from '../../kit/fields';
import { formatNumber } from '../../kit/format';
import { Icon } from '../../kit/icon';
import { Notice, type Tone } from '../../kit/notice';
import { SiteText } from '../../kit/site-text';
import { plural, rich, t } from '../../kit/text';
import { Fingerprint } from '../fingerprint';

const KEY_TONES = { unknown: 'neutral', same: 'good', other: 'danger' } as const;

export function VerificationView({ verification }: { verification: Verification }) {
  return verification.intact ? <IntactView {...verification} /> : <BrokenView {...verification.problem} />;
}

type ResultProps = { tone: Tone; title: string; lead: ComponentChildren; children?: ComponentChildren };

function Result({ tone, title, lead, children }: ResultProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The result is the first thing that anyone should hear.
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="reviewer-result" data-tone={tone} aria-labelledby="result-title">
      <div class="reviewer-headline">
        <Icon name={tone === 'good' ? 'check' : 'alert'} />
        <div class="stack tight grow">
          <h2 id="result-title" ref={heading} tabIndex={-1}>
            {title}
          </h2>
          {lead}
        </div>
      </div>
      {children}
    </section>
  );
}

function BrokenView({ kind, message, seqs }: Problem) {
  const isForeign = kind === 'unreadable' && !seqs;
  const lead = (
    <>
      <SiteText text={message} block />
      <p>{t(isForeign ? 'activity_unreadable_hint' : 'activity_broken_hint')}</p>
    </>
  );
  return <Result tone="danger" title={isForeign ? t('activity_unreadable') : brokenTitle(seqs)} lead={lead} />;
}

function brokenTitle(seqs: Problem['seqs']): string {
  if (!seqs) return t('activity_broken');
  const [first, last] = [String(seqs.first), String(seqs.last)];
  return first === last ? t('activity_broken_at', first) : t('activity_broken_within', first, last);
}

function IntactView({ fingerprint, exported, scope, head, events, absent, checkpoints, assertions }: Intact) {
  const [typed, setTyped] = useState('');
  const known = parseFingerprint(typed);
  const key = known === undefined ? 'unknown' : known === fingerprint ? 'same' : 'other';
  const lead = (
    <p>
      {plural('activity_intact', events)} {!isWhole(scope) && <strong>{t('activity_partial')}</strong>}{' '}
      {(scope.from || scope.to) && t('activity_partial_period')}
    </p>
  );
  const facts: [string, ComponentChildren][] = [
    [t('activity_scope'), <ScopeText key="scope" {...scope} />],
    [t('activity_exported_at'), fullTime(exported)],
    [t('activity_head'), t('activity_head_event', String(head.seq))],
    [
      t('activity_absent'),
      absent ? t(`activity_absent_${isWhole(scope) ? 'whole' : 'part'}`, absent) : t('activity_none'),
    ],
    [t('activity_checkpoints'), formatNumber(checkpoints)],
    [t('activity_assertions'), formatNumber(assertions)],
  ];
  return (
    <Result tone={key === 'other' ? 'danger' : 'good'} title={t(`activity_intact_key_${key}`)} lead={lead}>
      <div class="reviewer-facts">
        <dl class="entries">
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <div class="stack">
          <div class="stack tight">
            <h3 class="small">{t('activity_signed_by')}</h3>
            <Fingerprint value={fingerprint} />
          </div>
          <TextField
            label={t('activity_compare')}
            value={typed}
            onChange={setTyped}
            error={typed.trim() && !known ? t('activity_compare_bad') : undefined}
          />
          <div role="status">
            <Notice tone={KEY_TONES[key]}>{t(`activity_key_${key}`)}</Notice>
          </div>
        </div>
      </div>
    </Result>
  );
}

function ScopeText({ site, from, to }: Scope) {
  if (isWhole({ site, from, to })) return t('activity_scope_whole');
  return (
    <>
      {site !== undefined && <div>{rich('activity_scope_site', <SiteText text={site} code />)}</div>}
      {from && <div>{t('activity_scope_from', fullTime(from))}</div>}
      {to && <div>{t('activity_scope_to', fullTime(to))}</div>}
    </>
  );
}

/** With its zone, because the reviewer may be in another one than the exporter. */
function fullTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
}
