import { Icon } from '../../kit/icon';
import { usePaged } from '../../kit/paged';
import { Disclosure } from '../../kit/section';
import { ToolName } from '../../kit/site-text';
import { ErrorBoundary } from '../../kit/states';
import { t } from '../../kit/text';
import { EventDetail } from '../story/event-detail';
import { RestStory, Story } from '../story/story';
import { CallSummary, RestSummary } from './call-summary';
import type { Entry, Fold } from './entries';
import { EventSummary, FoldSummary } from './event-summary';

const FIRST_OF_FOLD = 12;

type Props = { entry: Entry; open: boolean; onToggle: (open: boolean) => void };

export function EntryView({ entry, open, onToggle }: Props) {
  return (
    <li data-entry={entry.type}>
      <details open={open} onToggle={({ currentTarget }) => currentTarget.open !== open && onToggle(!open)}>
        <summary>
          <Icon name="chevron" />
          {entry.type === 'call' && <CallSummary row={entry} />}
          {entry.type === 'rest' && <RestSummary row={entry} />}
          {entry.type === 'event' && <EventSummary event={entry.event} />}
          {entry.type === 'fold' && <FoldSummary fold={entry} />}
        </summary>
        {open && (
          <div class="log-detail stack">
            <ErrorBoundary>
              {entry.type === 'call' && <Story row={entry} />}
              {entry.type === 'rest' && <RestStory row={entry} />}
              {entry.type === 'event' && <EventDetail event={entry.event} />}
              {entry.type === 'fold' && <FoldDetail fold={entry} />}
            </ErrorBoundary>
          </div>
        )}
      </details>
    </li>
  );
}

function FoldDetail({ fold }: { fold: Fold }) {
  const [shown, more] = usePaged(fold.rows.toReversed(), FIRST_OF_FOLD);
  return (
    <div>
      {shown.map(({ seq, event }) => (
        <Disclosure
          key={seq}
          summary={
            'count' in event || !('tool' in event) ? (
              t('activity_head_event', String(seq))
            ) : (
              <ToolName name={event.tool} />
            )
          }
        >
          <EventDetail event={event} />
        </Disclosure>
      ))}
      {more}
    </div>
  );
}
