import { SiteText } from '../../kit/site-text';
import { useSource } from '../source';

/** A sentence that Hatchway wrote. In someone else's file it could be anyone's, so there it has a site's tint. */
export function LoggedWords({ text }: { text: string }) {
  return (
    <div class={useSource().live && 'log-own-words'}>
      <SiteText text={text} block />
    </div>
  );
}
