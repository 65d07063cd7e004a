import { LOOK_EVENT } from '../protocol/page-messages';
import { apply, intercept, listen, soon } from './builtins';
import { PROPERTY } from './model-context';

/**
 * Calls `look` at each moment when WebMCP may have appeared, until it returns true. `inTime` says that no script
 * can have registered a tool since.
 */
export function watchForApi(look: (inTime: boolean) => boolean): void {
  let armed = false;
  let looking = false;
  let done = false;

  function lookOnce(inTime: boolean): void {
    if (looking || done) return;
    looking = true;
    try {
      done = look(inTime);
    } finally {
      looking = false;
    }
  }

  // A bundle installs a polyfill and registers tools in one task, too fast for any observer. But an installer
  // first checks whether it is needed, so `Object.defineProperty` is watched from that check to the end of the script.
  function arm(get: () => unknown, self: unknown): unknown {
    if (!armed && !looking && !done) {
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
  listen(window, LOOK_EVENT, () => lookOnce(true));
  listen(window, 'DOMContentLoaded', () => lookOnce(false));
  listen(window, 'load', () => lookOnce(false));
  if (!(PROPERTY in document)) intercept(window, 'isSecureContext', arm);

  // An origin-trial token is a child of <head>. Watching the whole tree would slow every page down.
  const observer = new MutationObserver(follow);
  function follow(): void {
    lookOnce(false);
    if (PROPERTY in document) {
      observer.disconnect();
      intercept(Document.prototype, PROPERTY, arm);
    } else {
      for (const node of [document, document.documentElement, document.head]) {
        if (node) observer.observe(node, { childList: true });
      }
    }
  }
  follow();
}
