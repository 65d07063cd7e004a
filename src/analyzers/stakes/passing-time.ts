// Tells a clock or a countdown from a time that a call commits to.

const SPAN = String.raw`\d+(?::\d\d){1,2}|(?:\d+(?:\.\d+)? ?(?:days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)\b,? ?)+`;
const LEAD = String.raw`(?:ends?|expires?|expiring|closes?|held|holds?|locked|guaranteed|reserved|valid|refresh\w*|within|the next|remaining|left|timer|countdown|noch|reste|quedan|restam)\b[\p{L} ]{0,16}:? ?`;
const COUNTDOWN = new RegExp(
  String.raw`\b${LEAD}(?:${SPAN})|(?:${SPAN}|\d+) ?(?:left|remaining|to go|ago)\b|\b(?:ends?|expires?|closes?) in:? \d+|\b\d+ ?m(?:in(?:ute)?s?)?,? \d+ ?s(?:ec(?:ond)?s?)?\b`,
  'giu',
);
/** Only these announce a duration. `Reserved for 19:00` and `Ends 21:00` give a time of day. */
const TIME_OF_DAY = /\b(?:at|until|till|by|ends?|closes?|reserved(?: for)?):? \d\d?:[0-5][05]$/i;
/** `Valid for 30 days` is one of the terms, and does not count down. */
const TERM = /^(?:valid|within|guaranteed)\D*\d+ ?(?:days?|hours?)\b,? ?$/i;
const CLOCK_LABEL =
  /^(?:(?:local|current|server) time|time now|now|today(?: is)?|(?:last )?(?:updated|refreshed|checked)|as of)\b/i;
const CLOCK_FACE = /(?<![\d:])(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?![\d:])/g;
/** How far a reading may be from the time that has really passed. */
const SLACK_SECONDS = 3;

const withoutCountdowns = (text: string) =>
  text.replace(COUNTDOWN, (found) => (TIME_OF_DAY.test(found) || TERM.test(found) ? found : '…'));

/** Whether a line is there to show time going by. */
export function showsPassingTime(text: string): boolean {
  const hasSeconds = [...text.matchAll(CLOCK_FACE)].some(([, , , seconds = '00']) => seconds !== '00');
  return withoutCountdowns(text) !== text || CLOCK_LABEL.test(text) || (hasSeconds && !/\d{4}/.test(text));
}

type Face = RegExpExecArray | undefined;

function hasRun(before: Face, after: Face, from: number, to: number): boolean {
  if (!before || !after) return false;
  if (before[0] === after[0]) return true;
  // Nothing is booked to the second.
  if (before[3] !== undefined && after[3] !== undefined) return before[3] !== '00' || after[3] !== '00';
  const elapsed = (to - from) / 1000;
  const step = (Number(after[1]) - Number(before[1])) * 60 + Number(after[2]) - Number(before[2]);
  const areRound = Number(before[2]) % 5 === 0 && Number(after[2]) % 5 === 0;
  if (!areRound && Math.abs(Math.abs(step) - elapsed) <= SLACK_SECONDS) return true;
  // In whatever time zone, a clock shows the same minutes, to a quarter of an hour.
  const isNow = (Math.floor(to / 60_000) - Number(after[2])) % 15 <= 1;
  return isNow && ((step % 720) + 720) % 720 <= elapsed / 60 + 1;
}

/** Whether two readings of a text, taken at those moments, differ only because time has passed. */
export function isSameButForTime(before: string, after: string, from: number, to: number): boolean {
  if (before === after) return true;
  const [old, now] = [withoutCountdowns(before), withoutCountdowns(after)];
  if (old.replace(CLOCK_FACE, '…') !== now.replace(CLOCK_FACE, '…')) return false;
  const faces = [...now.matchAll(CLOCK_FACE)];
  return [...old.matchAll(CLOCK_FACE)].every((face, at) => hasRun(face, faces[at], from, to));
}
