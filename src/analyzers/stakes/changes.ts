// How what a card showed differs from a later look. Clocks, countdowns and adverts are no difference.
import diff from 'microdiff';
import { withoutClock } from '../../protocol/clock-values';
import { isObject, type Json, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { Change } from '../../protocol/preview';
import type { BasisRead, Fact, PageFacts } from '../../protocol/stakes';
import { isIncidental } from './incidental';
import { givesDate, hasAmount, hasDate, hasQuantity, isIdle } from './kinds';
import { factOfLine, type Row } from './page-rows';
import { isSameButForTime } from './passing-time';
import { linesOf, readingOf } from './read-facts';

const MOST_CHANGES = 200;
const STOCK = /(?:stock|inventory|views)$/i;
/** A chat widget takes over the title to call the reader back. */
const NOTIFICATION = /new messages?|unread|notification|is typing|come back/i;

type Moments = [from: number, to: number];

function isSame(before: Json, after: Json, [from, to]: Moments): boolean {
  if (withoutClock(before, from) === withoutClock(after, to)) return true;
  return typeof before === 'string' && typeof after === 'string' && isSameButForTime(before, after, from, to);
}

const lineOf = ({ label, value }: Fact) => `${label} ${value}`.trim();

/** The facts of `these` that have no match among `others`, each of which matches once. */
function unmatched(these: Fact[], others: Fact[], matches: (fact: Fact, other: Fact) => boolean): Fact[] {
  const left = [...others];
  return these.filter((fact) => {
    const at = left.findIndex((other) => matches(fact, other));
    return at < 0 || !left.splice(at, 1);
  });
}

/** A line that has gone and one that has come are one change if they have the same words. A total comes first. */
function paired(gone: Fact[], come: Fact[]): Change[] {
  const wordsOf = ({ label, value }: Fact) => (label || value).toLowerCase().replace(/[\d.,]+/g, '');
  const left = [...come];
  const pairs = gone.map((old): (Fact | undefined)[] => {
    const at = left.findIndex((fact) => wordsOf(fact) === wordsOf(old));
    return [old, at < 0 ? undefined : left.splice(at, 1)[0]];
  });
  const isOfTotal = (pair: (Fact | undefined)[]) => Number(pair.some((fact) => fact?.isTotal));
  return [...pairs, ...left.map((fact) => [undefined, fact])]
    .sort((a, b) => isOfTotal(b) - isOfTotal(a))
    .map(([old, now]) =>
      old && now && old.label.toLowerCase() === now.label.toLowerCase()
        ? { field: old.label, before: old.value, after: now.value }
        : { field: '', before: old ? lineOf(old) : null, after: now ? lineOf(now) : null },
    );
}

function factChanges(before: Fact[], after: Fact[], moments: Moments, present = after): [gone: Fact[], come: Fact[]] {
  const matches = (old: Fact, now: Fact) => isSame(lineOf(old), lineOf(now), moments);
  return [unmatched(before, present, matches), unmatched(after, before, (now, old) => matches(old, now))];
}

/** The same sum under fewer words, as when a narrow page hides `(incl. VAT)`. */
function isShortened(old: Fact, now: Fact): boolean {
  const [words = [], left = []] = [old, now].map((fact) => lineOf(fact).split(' '));
  const hasSameEnds = words[0] === left[0] && words.at(-1) === left.at(-1);
  return hasAmount(lineOf(now)) && hasSameEnds && left.every((word) => words.includes(word));
}

/**
 * `rows` are all that the page has now. Opening the side panel narrows the page, which may then hide some of them and
 * show others, so at another width only what has really gone counts.
 */
export function pageChanges(before: PageFacts, after: PageFacts, rows: Row[]): Change[] {
  const moments: Moments = [before.at, after.at];
  const isResized = before.width !== after.width;
  const present = rows.filter(({ isHidden }) => isResized || !isHidden);
  const [missing, come] = factChanges(before.facts, after.facts, moments, present);
  const gone = missing.filter((old) => !(isResized && after.facts.some((now) => isShortened(old, now))));
  const isMore = (fact: Fact) => !isResized && (hasAmount(lineOf(fact)) || hasQuantity(lineOf(fact)));
  const changes = gone.length || come.some(isMore) ? paired(gone, come) : [];
  // A title often begins with a count of unread messages.
  const [old, now] = [before.title, after.title].map((title) => title.replace(/^\(\d+\+?\) ?/, ''));
  const isRetitled = !isSame(old ?? '', now ?? '', moments) && !NOTIFICATION.test(`${old} ${now}`);
  return isRetitled ? [...changes, { field: '', before: before.title, after: after.title }] : changes;
}

const numbersIn = (text: string) => text.match(/\d+(?:[.,]\d+)*/g)?.map((number) => number.replace(/\.00$/, '')) ?? [];

/** Filling a form makes a page repeat the input, which the card has shown. A new sum is news, and so is a date if it gave none. */
export function newsAfterFilling(changes: Change[], input: Json): Change[] {
  const isDated = givesDate(input);
  const isTerm = (line: string) => hasAmount(line) || (!isDated && hasDate(line));
  const termOf = (field: string, value: Json) => (value !== null && isTerm(`${field} ${value}`) ? value : null);
  const given = new Set(numbersIn(JSON.stringify(input)));
  const isEcho = ({ before, after }: Change) => before === null && numbersIn(`${after}`).every((sum) => given.has(sum));
  return changes.filter(
    (change) => termOf(change.field, change.before) !== termOf(change.field, change.after) && !isEcho(change),
  );
}

/** JSON inside a text is unpacked. Of a list that has rows about `shared`, only those rows are left. */
function essence(value: Json, shared: string[], depth = 0): Json {
  const inner = typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;
  if (typeof inner !== 'object' || inner === null) return inner;
  if (depth >= LIMITS.inputDepth) return typeof value === 'string' ? value : '…';
  if (!Array.isArray(inner)) {
    const members = Object.entries(inner).filter(([key]) => !isIncidental(key));
    return Object.fromEntries(members.map(([key, child]) => [key, essence(child, shared, depth + 1)]));
  }
  const rows = inner.map((row) => essence(row, shared, depth + 1));
  const about = rows.filter(
    (row) => isObject(row) && Object.values(row).some((cell) => typeof cell !== 'object' && shared.includes(`${cell}`)),
  );
  return about.length ? about : rows;
}

type Reading = Pick<BasisRead, 'result' | 'at'>;

/** How two results of one read differ. */
export function changesBetween(before: Reading, after: Reading, shared: string[] = []): Change[] {
  const changes: Change[] = [];
  for (const difference of diff([essence(before.result, shared)], [essence(after.result, shared)])) {
    const old = 'oldValue' in difference ? difference.oldValue : null;
    const now = 'value' in difference ? difference.value : null;
    if (difference.type === 'CHANGE' && isSame(old, now, [before.at, after.at])) continue;
    changes.push({ field: difference.path.slice(1).join('.') || 'result', before: old, after: now });
  }
  if (changes.length <= MOST_CHANGES) return changes;
  return [
    ...changes.slice(0, MOST_CHANGES),
    { field: `(${changes.length - MOST_CHANGES} more)`, before: null, after: null },
  ];
}

/** Of a cart, what its facts leave out can matter too, such as where it goes. Adverts and the site's stock do not. */
function unshownChanges(before: BasisRead, after: BasisRead): Change[] {
  const [old, now] = [readingOf(before.result), readingOf(after.result)];
  if (typeof old === 'string' && typeof now === 'string') {
    const factsIn = (prose: string) => linesOf(prose).map(factOfLine);
    return paired(...factChanges(factsIn(old), factsIn(now), [before.at, after.at]));
  }
  const isAside = (value: Json) => value === null || (typeof value === 'string' && isIdle(value));
  return changesBetween(before, after, before.shared).filter(
    (change) => !STOCK.test(change.field) && !(isAside(change.before) && isAside(change.after)),
  );
}

/** Any change of the call's own record counts. A cart's is told in the card's own terms, where it can be. */
export function readChanges(before: BasisRead, after: BasisRead): Change[] {
  if (before.bearing === 'record') return changesBetween(before, after, before.shared);
  const shown = paired(...factChanges(before.facts, after.facts, [before.at, after.at]));
  return shown.length ? shown : unshownChanges(before, after);
}
