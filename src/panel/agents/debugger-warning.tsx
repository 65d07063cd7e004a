import { useEffect, useState } from 'preact/hooks';
import { Notice } from '../kit/notice';
import { rich, t } from '../kit/text';

const LOOK_EVERY_MS = 3000;

/**
 * No API says so. But V8 writes out the stack of a logged error only for a client that listens to the console, as
 * Puppeteer, Playwright and DevTools do. A client that only sends input or script is not seen.
 */
function isDebugged(): boolean {
  const v8 = Error as { prepareStackTrace?: unknown };
  const usual = v8.prepareStackTrace;
  let isRead = false;
  v8.prepareStackTrace = () => {
    isRead = true;
    return 'Hatchway looks for a debugging client.';
  };
  console.debug(new Error());
  v8.prepareStackTrace = usual;
  return isRead;
}

/** It stays until the panel closes, because a client may attach only for as long as one press takes. */
export function DebuggerWarning() {
  const [wasSeen, setSeen] = useState(false);
  useEffect(() => {
    if (wasSeen) return;
    const look = () => setSeen(isDebugged());
    look();
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [wasSeen]);
  if (!wasSeen) return null;
  return (
    <Notice tone="warn">
      <strong>{t('agents_debugged')}</strong>
      <p>{rich('agents_debugged_advice', <code>hatchway doctor --policy</code>)}</p>
    </Notice>
  );
}
