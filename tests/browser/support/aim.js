// A view can move between Puppeteer's aim and its click, as when a banner or a late row arrives above the control.
import { vi } from 'vitest';

/** Runs in the page. Keeps a press that lands elsewhere from whatever is there, and notes the miss. */
function watchAim(control) {
  const watching = new AbortController();
  const aim = { missed: false, end: () => watching.abort() };
  const parts = [control, control.closest('label')?.control, ...(control.labels ?? [])];
  const check = (event) => {
    if (!event.isTrusted) return;
    aim.missed ||= !event.composedPath().some((node) => parts.includes(node));
    if (!aim.missed) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  for (const type of ['pointerdown', 'mousedown', 'click'])
    addEventListener(type, check, { capture: true, signal: watching.signal });
  return aim;
}

/** Clicks what `find` gives, again if the click missed it. A click that lands is never repeated. */
export function clickOn(find, click = (control) => control.click()) {
  async function lands() {
    const control = await find();
    const aim = await control.evaluateHandle(watchAim);
    // The press may have closed its page.
    const end = () => aim.evaluate(({ end, missed }) => end() || !missed).catch(() => true);
    await click(control).catch(async (error) => {
      await end();
      throw error;
    });
    return end();
  }
  return vi.waitUntil(lands, { timeout: 60_000, interval: 25 });
}

/** The same for a Puppeteer locator. */
export const clickLocated = (locator) =>
  clickOn(
    () => locator.waitHandle(),
    () => locator.click(),
  );
