import type { AuditEvent } from '../../../log/format/event';
import { usePaged } from '../../kit/paged';
import { Disclosure } from '../../kit/section';
import { plural } from '../../kit/text';
import { RawJson } from '../../kit/value-view';

const FIRST_EVENTS = 6;

export function RawEvents({ events }: { events: AuditEvent[] }) {
  const [shown, more] = usePaged(events, FIRST_EVENTS);
  const seqs = events.slice(0, FIRST_EVENTS).map(({ seq }) => seq);
  const summary = plural('activity_raw', events.length, seqs.join(', ') + (events.length > FIRST_EVENTS ? '…' : ''));
  return (
    <Disclosure summary={<span class="muted small">{summary}</span>}>
      {shown.map((event) => (
        <RawJson key={event.seq} value={event} />
      ))}
      {more}
    </Disclosure>
  );
}
