/**
 * Joins the page script and the gate through a private event target, before any script of the page has run. Whichever
 * starts first listens; the second offers the target. Afterwards neither listens on anything the page can reach.
 */
export function pair(connect: (line: EventTarget) => void): void {
  const type = 'hatchway:pair';
  const line = new EventTarget();
  const taken = !window.dispatchEvent(new MouseEvent(type, { relatedTarget: line, cancelable: true }));
  if (taken) {
    connect(line);
    return;
  }
  const accept = (event: Event) => {
    event.preventDefault();
    if (event instanceof MouseEvent && event.relatedTarget) connect(event.relatedTarget);
  };
  window.addEventListener(type, accept, { once: true });
}

/** Event types on the line. `API_EVENT` carries the native `modelContext` as its `relatedTarget`. */
export const TO_GATE = 'gate';
export const TO_PAGE = 'page';
export const API_EVENT = 'api';
