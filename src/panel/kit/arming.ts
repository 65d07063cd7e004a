// When a press counts. Pure: `use-arming.ts` and `buttons.tsx` feed it what the DOM shows.
import { TIMES } from '../../protocol/limits';

/** One look at a control and the card that it belongs to. */
export type Sighting = {
  /** What a press would approve. */
  subject: string;
  /** The control is enabled, the document is visible, and the card is in the viewport. */
  visible: boolean;
  /** The control's corner in the viewport. */
  x: number;
  y: number;
  /** The card's top in the document, which scrolling does not change. */
  cardTop: number;
  scrollTop: number;
  scrollHeight: number;
};

/** `since`: from when the control has been visible and in place. */
export type Watch = { sighting: Sighting; since: number };

/** The pointer or key going down on a control. `held`: the key has repeated. */
export type Press = { at: number; held: boolean };

const differs = (a: number, b: number) => Math.abs(a - b) > 1;

function movedByLayout(before: Sighting, after: Sighting): boolean {
  if (differs(before.cardTop, after.cardTop) || differs(before.x, after.x)) return true;
  // A document that shrinks scrolls by itself, and that can slide a control under the pointer too.
  const onlyScrolled = before.scrollTop !== after.scrollTop && before.scrollHeight === after.scrollHeight;
  return differs(before.y, after.y) && !onlyScrolled;
}

export function observe(watch: Watch | undefined, sighting: Sighting, now: number): Watch | undefined {
  if (!sighting.visible) return undefined;
  const steady = watch?.sighting.subject === sighting.subject && !movedByLayout(watch.sighting, sighting);
  return { sighting, since: steady ? watch.since : now };
}

export function isArmed(watch: Watch | undefined, at: number): boolean {
  return watch !== undefined && at - watch.since >= TIMES.arming;
}

/** A click is the person's if the browser made it, out of a press on this very control that is no held key. */
export function isGesture(click: { isTrusted: boolean }, press: Press | undefined): press is Press {
  return click.isTrusted && press !== undefined && !press.held;
}
