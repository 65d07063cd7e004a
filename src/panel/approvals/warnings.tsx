import type { Card } from '../../protocol/card';
import type { Signal } from '../../protocol/signals';
import { Button } from '../kit/buttons';
import { ChangeList } from '../kit/change-list';
import { DiffView } from '../kit/diff-view';
import { openCall } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { Origin } from '../kit/origin';
import { Disclosure } from '../kit/section';
import { SignalText } from '../kit/signal-text';
import { SiteText } from '../kit/site-text';
import { plural, rich, t } from '../kit/text';
import { Sentence } from '../rules/sentence';
import { headlineFindings } from './findings';

/** What sets this request apart from an ordinary one. It stands first, where it cannot be scrolled past. */
export function Warnings({ card }: { card: Card }) {
  const findings = headlineFindings(card);
  return (
    <>
      <PageUse card={card} />
      {card.correction && (
        <div class="stack tight">
          <Notice tone="info">{t('approvals_corrected')}</Notice>
          <ChangeList changes={card.correction.changes} />
        </div>
      )}
      {card.earlier && <Notice tone="warn">{t(`approvals_earlier_${card.earlier}`)}</Notice>}
      {card.ranMeanwhile.length > 0 && (
        <Notice tone="info">
          {rich('approvals_meanwhile', <SiteText text={card.ranMeanwhile.join(', ')} code />)}
        </Notice>
      )}
      {findings.length > 0 && (
        <Notice tone="warn">
          {findings.map((signal) => (
            <p key={`${signal.type} ${signal.source}`}>
              <Finding signal={signal} />
              {signal.type === 'tab.flagged_result' && card.flaggedBy && <FlaggedResult {...card.flaggedBy} />}
            </p>
          ))}
        </Notice>
      )}
      {card.warnings?.map(({ ruleId, sentence, staged }) => (
        <Notice key={ruleId} tone="warn">
          {rich(staged ? 'rules_warning_staged' : 'rules_warning', <Sentence text={sentence} />)}
        </Notice>
      ))}
      {card.pinned && (
        <div>
          <Notice tone="warn">{t('approvals_definition_changed')}</Notice>
          <Disclosure summary={t('approvals_definition_diff')}>
            <DiffView before={card.pinned} after={card.definition} />
          </Disclosure>
        </div>
      )}
    </>
  );
}

export function PageUse({ card: { pageUse, state } }: { card: Card }) {
  return (
    <>
      {pageUse?.wasUsed && (
        <Notice tone="warn">{t(state.phase === 'ended' ? 'approvals_page_was_used' : 'approvals_page_used')}</Notice>
      )}
      {!!pageUse?.blocked && <Notice tone="info">{plural('approvals_page_blocked', pageUse.blocked)}</Notice>}
    </>
  );
}

function FlaggedResult({ call, tool, signal }: NonNullable<Card['flaggedBy']>) {
  return (
    <>
      <SiteText text={tool} code />
      {signal && (
        <>
          : <SignalText signal={signal} />.{' '}
        </>
      )}
      <Button kind="link" onPress={() => openCall(call)}>
        {t('approvals_see_flagged')}
      </Button>
    </>
  );
}

function Finding({ signal }: { signal: Signal }) {
  if (signal.type === 'input.secret') return <>{t('approvals_holds_secret')}</>;
  if (signal.type === 'input.carried_data' && signal.source) {
    return <>{rich('approvals_holds_carried', <Origin origin={signal.source} brief />)}</>;
  }
  return (
    <>
      <SignalText signal={signal} />.{' '}
      {signal.path && signal.type.startsWith('input.') && <SiteText text={signal.path} code />}
    </>
  );
}
