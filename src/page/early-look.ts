import { LOOK_EVENT } from '../protocol/page-messages';
import { apply, dispatch, intercept } from './builtins';
import { findContexts } from './model-context';

const WAYS_TO_ADD_A_TOKEN: [object, string[]][] = [
  [Node.prototype, ['appendChild', 'insertBefore', 'replaceChild']],
  [
    Element.prototype,
    ['append', 'prepend', 'after', 'before', 'insertAdjacentElement', 'insertAdjacentHTML', 'setAttribute'],
  ],
  [HTMLMetaElement.prototype, ['content', 'httpEquiv']],
  [Document.prototype, ['write', 'writeln']],
];

/**
 * For a site that adds its origin-trial token and registers tools in one task: has the page script look right after
 * each change of the DOM. That costs too much for every page, so it runs only on origins that were once too late.
 */
export function lookEarly(): void {
  const restores = WAYS_TO_ADD_A_TOKEN.flatMap(([prototype, methods]) =>
    methods.map((method) =>
      intercept(
        prototype,
        method,
        (original, self, args) => {
          const result = apply(original, self, args);
          if (findContexts().native) {
            for (const restore of restores.splice(0)) restore();
            dispatch(window, new Event(LOOK_EVENT));
          }
          return result;
        },
        'set',
      ),
    ),
  );
}
