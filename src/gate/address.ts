import { countTouches } from './touches';

export type Address = ReturnType<typeof watchAddress>;

/** The document's address, with a count of its changes: a page that went elsewhere and came back may be in another state. */
export function watchAddress(changed: (now: { url: string; visit: number }) => void, isAtWork: () => boolean) {
  let url = location.href;
  let visit = 0;
  const touches = countTouches(isAtWork);

  function now() {
    if (url !== location.href) visit++;
    url = location.href;
    return { url, visit, touches: touches() };
  }

  Reflect.get(window, 'navigation')?.addEventListener('currententrychange', () => changed(now()));
  return { now, cameBack: () => void visit++ };
}
