import { pathKeys } from '../../../protocol/json';
import { type Scan, UNREADABLE } from '../../../protocol/signals';
import { usePaged } from '../../kit/paged';
import { SignalText } from '../../kit/signal-text';
import { SiteText } from '../../kit/site-text';
import { rich } from '../../kit/text';

const FIRST_SIGNALS = 8;
const PLAIN_KIND = /^\w{1,60}$/;

/** What the analyzers found. An amount that can be read is no finding: the input shows it. */
export function Signals({ scans, none }: { scans: Scan[]; none?: string }) {
  const found = scans
    .flatMap(({ signals }) => signals)
    .filter(({ type, kind }) => type !== 'input.amount' || kind === UNREADABLE)
    // A kind is drawn as Hatchway's own word, and in a stranger's file it could be any text.
    .map((signal) => ({ ...signal, kind: PLAIN_KIND.test(signal.kind ?? '') ? signal.kind : undefined }));
  const distinct = new Map(
    found.map((signal) => [[signal.type, signal.kind, signal.path, signal.source].join(), signal]),
  );
  const [shown, more] = usePaged([...distinct], FIRST_SIGNALS);
  // Without a scan nothing was looked for, which is not the same as nothing found.
  if (shown.length === 0) return none && scans.length > 0 ? <p class="muted">{none}</p> : null;
  return (
    <>
      <ul class="log-signals">
        {shown.map(([key, signal]) => (
          <li key={key}>
            {signal.path ? (
              rich(
                'activity_signal_at',
                <SignalText signal={signal} />,
                <SiteText text={pathKeys(signal.path).join('.')} code limit={80} />,
              )
            ) : (
              <SignalText signal={signal} />
            )}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
