/**
 * Counts what may have changed a page other than a call: after one, the same call may be about another cart. `isOwn`
 * says that a call is at work, whose scripted clicks and edits are part of that call.
 */
export function countTouches(isOwn: () => boolean): () => number {
  let touches = 0;
  const count = ({ isTrusted }: Event) => {
    if (isTrusted || !isOwn()) touches++;
  };
  // `storage` tells of another tab of the site, and the loss of focus is all that is heard of a click in a frame.
  for (const type of ['click', 'input', 'change', 'storage']) addEventListener(type, count, true);
  addEventListener('blur', (event) => document.activeElement instanceof HTMLIFrameElement && count(event));
  return () => touches;
}
