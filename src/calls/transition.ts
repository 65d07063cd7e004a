// The one way in which calls, grants and what is known of tabs change. It is pure: the worker carries out its effects.
import { approve, askToUndo, reject } from './approving';
import { takeCall, takeCorrection, takeRereading } from './called';
import { tick } from './clock';
import { gaveUp, gone, greeted, woke } from './documents';
import { Draft } from './draft';
import { stale } from './ending';
import { eraseSite } from './erasing';
import type { CallEvent, Effect, Reply } from './events';
import { endGrants, give, revokeTrust } from './grants';
import { holdPage, liftHolds, notePageUse, release, spareTabs } from './holds';
import { keepTabs, mergeFingerprints, noteBadge } from './memory';
import { advance, checked, previewed, rechecked } from './queue';
import { closeTab, collect, uncollect } from './repeats';
import { begun, finished, nothingLanded, observed, undone } from './running';
import { requestsOf, type State } from './state';

export type Transition = { state: State; effects: Effect[]; reply?: Reply };

/** `nextSeq` is the seq that the first event which it logs will get. */
export function transition(state: State, event: CallEvent, now: number, nextSeq: number): Transition {
  const draft = new Draft(state, now, nextSeq);
  const reply = take(draft, event) ?? undefined;
  if (draft.state !== state) advance(draft);
  return { state: draft.state, effects: draft.effects, reply };
}

// biome-ignore lint/suspicious/noConfusingVoidType: most events have no reply
function take(draft: Draft, event: CallEvent): Reply | void {
  switch (event.type) {
    case 'called':
      return takeCall(draft, event);
    case 'denied':
      return holdPage(draft, event, { cause: 'denied', seq: event.seq });
    case 'status_asked':
      return collect(draft, event.id);
    case 'withdrawn': {
      const steps = requestsOf(draft.state, event.id).map(({ seq }) => seq);
      return stale(draft, ({ seq }) => steps.includes(seq), 'withdrawn');
    }
    case 'unheard':
      return uncollect(draft, event);

    case 'approved':
      return approve(draft, event);
    case 'rejected':
      return reject(draft, event);
    case 'undo_asked':
      return askToUndo(draft, event);
    case 'corrected':
      return takeCorrection(draft, event);
    case 'released':
      return release(draft, event.site);
    case 'grant_given':
      return give(draft, event);
    case 'trust_revoked':
      return revokeTrust(draft, event.id);
    case 'grants_ended':
      return endGrants(draft, event.ids, event.change);
    case 'rules_changed':
      return stale(draft, ({ seq }) => event.denied.includes(seq), 'policy_denies');
    case 'site_erased':
      return eraseSite(draft, event);

    case 'greeted':
      return greeted(draft, event);
    case 'catalog': {
      const document = draft.state.documents.get(event.documentId);
      return document && draft.set('documents', event.documentId, { ...document, tools: event.tools });
    }
    case 'navigated': {
      const document = draft.state.documents.get(event.page.documentId);
      return document && draft.set('documents', event.page.documentId, { ...document, page: event.page });
    }
    case 'gave_up':
      return gaveUp(draft, event);
    case 'gone':
      return gone(draft, event);
    case 'begun':
      return begun(draft, event);
    case 'submitted': {
      const call = draft.state.calls.get(event.seq);
      return (
        call && draft.put({ ...call, submitted: event.fields, ...(call.kind === 'request' && { sent: event.sent }) })
      );
    }
    case 'finished':
      return finished(draft, event);
    case 'undone':
      return undone(draft, event.seq, event.isDone ? 'done' : 'failed');
    case 'page_used':
      return notePageUse(draft, event);

    case 'checked':
      return checked(draft, event);
    case 'previewed':
      return previewed(draft, event);
    case 'rechecked':
      return rechecked(draft, event);
    case 'rereading':
      return takeRereading(draft, event);
    case 'observed':
      return observed(draft, event);
    case 'nothing_landed':
      return nothingLanded(draft, event.seq);

    case 'woke':
      return woke(draft);
    case 'tick':
      return tick(draft);
    case 'relisted':
      draft.state = { ...draft.state, listedUnder: event.under };
      return;
    case 'tab_closed':
      return closeTab(draft, event.tabId);
    case 'tabs_spared':
      return spareTabs(draft, event);
    case 'holds_lifted':
      return liftHolds(draft, event.keys);
    case 'badge_drawn':
      return noteBadge(draft, event);
    case 'tabs_listed':
      return keepTabs(draft, event);
    case 'fingerprints_merged':
      return mergeFingerprints(draft, event.fingerprints);
  }
}
