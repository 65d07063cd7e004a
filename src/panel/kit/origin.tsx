// An origin is always shown in ASCII and in full, with its registrable domain in bold.
import { isOpaque, type Place } from '../../protocol/tool';
import { hostOf } from './host';
import { SiteText } from './site-text';
import { rich, t } from './text';

/** A line that is too short breaks after the scheme or a subdomain, rather than within a name or number. */
function breakable(text: string) {
  return text.split(/(?<=\.|\/\/)/).flatMap((part, index) => (part ? [part, <wbr key={index} />] : []));
}

/** `brief` leaves out the warnings about look-alikes, for a row whose detail shows them. */
export function Origin({ origin, brief }: { origin: string; brief?: boolean }) {
  if (isOpaque(origin)) return <span class="own-word">{t('kit_opaque_origin')}</span>;
  const host = hostOf(origin);
  if (!host) return <SiteText text={origin} code fixed />;
  return (
    <>
      <span class="origin">
        {breakable(host.before)}
        <strong>{host.site}</strong>
        {host.port && <wbr />}
        {host.port}
      </span>
      {!brief && host.readsAs && (
        <span class="origin-warning">{rich('kit_reads_as', <SiteText text={host.readsAs} fixed />)}</span>
      )}
      {!brief && host.posesAs && <span class="origin-warning">{t('kit_poses_as', host.site, host.posesAs)}</span>}
    </>
  );
}

/** Who offers a tool: for a frame, its own origin and the page's. */
export function PlaceView({ place }: { place: Pick<Place, 'origin' | 'topOrigin'> & Partial<Place> }) {
  const framed = place.origin !== place.topOrigin || (place.frame ?? 'top') !== 'top';
  return (
    <div>
      <Origin origin={place.origin} />
      {framed && <div class="muted small">{rich('kit_in_frame', <Origin origin={place.topOrigin} />)}</div>}
    </div>
  );
}
