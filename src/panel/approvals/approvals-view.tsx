import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isExposed } from '../../protocol/guard-status';
import { DebuggerWarning } from '../agents/debugger-warning';
import { PairingCard } from '../agents/pairing-card';
import { Button, TrustedButton } from '../kit/buttons';
import { currentView } from '../kit/navigation';
import { send } from '../kit/send';
import { cards, panelState, waitingCards, waitingCount } from '../kit/state';
import { Empty, ErrorBoundary, Loading } from '../kit/states';
import { t } from '../kit/text';
import { ApprovalSettings } from '../settings/approval-settings';
import { FirstRun, isFirstRun } from '../settings/first-run';
import { ForwardingLine } from '../settings/forwarding-section';
import { HoldOffer } from '../settings/hold-section';
import { SettingsLinks } from '../settings/signposts';
import { GuardLine, tabStatus } from '../tools/guard-line';
import { CardView } from './card-view';
import { type Arrangement, apart, canJoin, groupsOf, together } from './plans';
import { Receipts } from './receipts';
import './approvals.css';

const arrangement = signal<Arrangement>(new Map());

export function ApprovalsView() {
  const all = cards.value;
  const groups = groupsOf(all?.filter((card) => card.state.phase !== 'ended') ?? [], arrangement.value);
  const pairings = panelState.value?.pairings ?? [];
  const idle = groups.length + pairings.length === 0;
  const view = useFocusKept();
  // The first card, and the receipt of the last, both appear at the top.
  useLayoutEffect(() => {
    if (currentView.peek() === 'approvals') scrollTo(0, 0);
  }, [idle]);
  if (!all) return <Loading />;
  const welcome = idle && isFirstRun();
  return (
    <div class="stack" ref={view} tabIndex={-1}>
      {idle && <GuardLine />}
      {all.length === 0 && idle && !welcome && <Empty title={t('approvals_empty')}>{t('approvals_empty_hint')}</Empty>}
      {all.length + pairings.length > 0 && <Toolbar />}
      {groups.map(({ key, steps }) => (
        <ErrorBoundary key={key}>
          <CardView steps={steps} onSplit={() => (arrangement.value = apart(arrangement.value, steps))} />
        </ErrorBoundary>
      ))}
      {pairings.map((pairing) => (
        <PairingCard key={pairing.id} pairing={pairing} />
      ))}
      {/* Below the cards, so that they never move one. */}
      {!idle && isExposed(tabStatus.value) && <GuardLine />}
      <DebuggerWarning />
      {idle && <ForwardingLine />}
      {idle && all.length > 0 && <SettingsLinks />}
      <Receipts cards={all} />
      {idle && <HoldOffer />}
      {welcome && <FirstRun />}
      <ApprovalSettings />
    </div>
  );
}

/** Its height never changes, so that a second request does not move the first. */
function Toolbar() {
  const waiting = waitingCards.value;
  return (
    <div class="approvals-toolbar">
      <h2 class="grow">{waitingCount.value ? t('approvals_waiting', waitingCount.value) : t('approvals_empty')}</h2>
      {canJoin(waiting, arrangement.value) && (
        <Button kind="link" onPress={() => (arrangement.value = together(waiting))}>
          {t('approvals_together')}
        </Button>
      )}
      {waiting.length > 1 && (
        <TrustedButton kind="link" onPress={() => send({ type: 'reject', ids: waiting.map((card) => card.id) })}>
          {t('approvals_reject_all')}
        </TrustedButton>
      )}
    </div>
  );
}

/** When the control that had the focus leaves, the focus goes to the view, and never to another Approve. */
function useFocusKept() {
  const view = useRef<HTMLDivElement>(null);
  const hadFocus = view.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) view.current?.focus({ preventScroll: true });
  });
  return view;
}
