import type { AuditEvent } from '../../../audit/event';
import { Disclosure } from '../../kit/section';
import { plural } from '../../kit/text';
import { RawJson } from '../../kit/value-view';

const LISTED_SEQS = 6;

export function RawEvents({ events }: { events: AuditEvent[] }) {
  const seqs = events.slice(0, LISTED_SEQS).map(({ seq }) => seq);
  const summary = plural('activity_raw', events.length, seqs.join(', ') + (events.length > LISTED_SEQS ? '…' : ''));
  return (
    <Disclosure summary={<span class="muted small">{summary}</span>}>
      <RawJson value={events.length === 1 ? events[0] : events} />
    </Disclosure>
  );
}
