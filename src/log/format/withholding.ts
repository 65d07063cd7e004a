// Takes out of an event the values that are not to leave the browser. Their size and digest stay.
import type { Collector } from '../../protocol/forwarding';
import type { Scan, Signal } from '../../protocol/signals';
import type { AuditEvent, Kept } from './event';

export type Sharing = Pick<Collector, 'inputs' | 'results'>;

/** `withheld` says that it was changed so, and therefore no longer has its hash. */
export type ForwardedEvent = AuditEvent & { withheld?: true };

const bare = ({ value: _value, excerpt: _excerpt, ...rest }: Kept): Kept => rest;
/** A signal's amount, path and span are pieces of the value, as is the source of an address that it held. */
function bareSignal({ type, confidence, kind, source }: Signal): Signal {
  return { type, confidence, kind, source: type === 'input.foreign_url' ? undefined : source };
}
const bareScans = (scans: Scan[]) => scans.map((scan) => ({ ...scan, signals: scan.signals.map(bareSignal) }));

/** What to make of each member, by its name. A member that comes out undefined is left out. */
type Edits = Record<string, (value: never) => unknown>;

function edited<T extends object>(members: T, edits: Edits): T {
  const entries = Object.entries(members).map(([name, value]) => [
    name,
    edits[name] ? edits[name](value as never) : value,
  ]);
  return Object.fromEntries(entries);
}

const OF_INPUTS: Edits = {
  // A `hold` event has a word of Hatchway's own under this name.
  input: (input: Kept | string) => (typeof input === 'string' ? input : bare(input)),
  completed_input: bare,
  submitted: bare,
  operations: (all: (object | string)[]) => all.map((one) => (typeof one === 'string' ? one : edited(one, OF_INPUTS))),
  receipts: bareScans,
  // A form that is sent by GET puts its input there.
  url: (url: string) => url.replace(/[?#].*/s, ''),
  terms: () => undefined,
  note: () => undefined,
};
const OF_RESULTS: Edits = { result: bare, shown: bare };

export function forwardedEvent(event: AuditEvent, { inputs, results }: Sharing): ForwardedEvent {
  if (inputs && results) return event;
  // What a call changed has values of both.
  const { receipts: _, ...edits }: Edits = { changes: bare, ...(!inputs && OF_INPUTS), ...(!results && OF_RESULTS) };
  const areScansShared = event.kind === 'outcome' ? results : inputs;
  const shared = edited(event, areScansShared ? edits : { ...edits, receipts: bareScans });
  return JSON.stringify(shared) === JSON.stringify(event) ? event : { ...shared, withheld: true };
}
