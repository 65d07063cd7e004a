import { LOOK_EVENT } from '../protocol/page-messages';
import { apply, intercept, listen, soon } from './builtins';
import { PROPERTY } from './model-context';

/**
 * Calls `look` at each moment when WebMCP may have appeared or been shadowed. `inTime` says that no script can have
 * registered a tool since. `look` says whether the API is the browser's own. Gives the way to look once more.
 */
export function watchForApi(look: (inTime: boolean) => boolean): () => void {
  let armed = false;
  let looking = false;
  let isNative = false;

  // An origin-trial token is a <meta> in <head>. Watching the whole tree would slow every page down.
  const observer = new MutationObserver(() => lookOnce(false));

  function lookOnce(inTime: boolean): void {
    if (looking) return;
    looking = true;
    try {
      if (look(inTime) && !isNative) {
        isNative = true;
        observer.disconnect();
        intercept(Document.prototype, PROPERTY, arm);
      }
      if (isNative) return;
      const { documentElement, head } = document;
      observer.observe(documentElement ?? document, { childList: true });
      if (head) observer.observe(head, { childList: true, subtree: true, attributeFilter: ['content', 'http-equiv'] });
    } finally {
      looking = false;
    }
  }

  // A bundle installs a polyfill and registers tools in one task, too fast for any observer. But an installer
  // first checks whether it is needed, so `Object.defineProperty` is watched from that check to the end of the script.
  function arm(get: () => unknown, self: unknown): unknown {
    if (!armed && !looking) {
      armed = true;
      const restore = intercept(Object, 'defineProperty', (define, object, args) => {
        const defined = apply(define, object, args);
        if (args[1] === PROPERTY) lookOnce(true);
        return defined;
      });
      soon(() => {
        armed = false;
        restore();
      });
    }
    return apply(get, self, []);
  }

  lookOnce(true);
  for (const type of [LOOK_EVENT, 'DOMContentLoaded', 'load'])
    listen(window, type, () => lookOnce(type === LOOK_EVENT));
  if (!isNative) intercept(window, 'isSecureContext', arm);
  return () => lookOnce(false);
}
