import { isApiCause, UNGUARDED_CAUSES } from '../../protocol/guard-status';
import type { DocumentView } from '../../protocol/panel-state';
import { Notice } from '../kit/notice';
import { PlaceView } from '../kit/origin';
import { SiteText } from '../kit/site-text';
import { plural, t } from '../kit/text';
import { ReloadButton } from './guard-line';

/** Tools that an agent can call past Hatchway, by cause, each with what to do about it. */
export function Unguarded({ document }: { document: DocumentView }) {
  return UNGUARDED_CAUSES.map((cause) => {
    const names = document.unguarded.filter((tool) => tool.cause === cause).map((tool) => tool.name);
    if (names.length === 0) return null;
    return (
      <Notice tone="danger" key={cause}>
        <strong>{isApiCause(cause) ? t('status_unguarded_api') : plural('shell_unguarded', names.length)}</strong>
        {document.place.frame !== 'top' && <PlaceView place={document.place} />}
        <SiteText text={names.join(', ')} code block limit={200} />
        {cause !== 'before_install' && !isApiCause(cause) && <p>{t('tools_unguarded')}</p>}
        <p>{t(`tools_unguarded_${cause}`)}</p>
        {(cause === 'before_install' || cause === 'late_api' || cause === 'unwrapped_api') && <ReloadButton />}
      </Notice>
    );
  });
}
