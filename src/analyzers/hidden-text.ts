// Invisible characters are everywhere in ordinary text: as padding in newsletters, as hints for line breaks, around
// names and numbers. They are a finding only where they hide something or change the order in which it is shown.
import { COLOUR_CODE } from './colour-codes';
import { type Span, spanOf } from './finding';
import { hiddenCharacters, indexOfHidden, RIGHT_TO_LEFT } from './hidden-characters';

const COLOURS = new RegExp(COLOUR_CODE, 'g');
/** The style 8 makes text invisible. After `38;5` or `38;2`, an 8 is only part of a colour. */
const conceals = (code: string) => /[[;]0*8[;m]/.test(code.replace(/[345]8;(?:5;\d+|2(?:;\d+){3})/g, '0'));

/** An embedding, override or isolate with no other inside it, and the character that closes it. */
const CLOSED_DIRECTION =
  /([\u202a\u202b\u202d\u202e\u2066-\u2068])([^\u202a-\u202e\u2066-\u2069\n]{0,2000})[\u202c\u2069]/g;
const HAS_RIGHT_TO_LEFT = new RegExp(RIGHT_TO_LEFT);
const DEEPEST_DIRECTION = 3;

function keepsOrder(opener: string, inside: string): boolean {
  const isRightToLeft = HAS_RIGHT_TO_LEFT.test(inside);
  if (opener === '\u202e') return isRightToLeft && !/[A-Za-z\d]/.test(inside);
  if (opener === '\u202d') return !isRightToLeft;
  return opener === '\u202b' || opener === '\u2067' ? isRightToLeft || /^[\w ]*$/.test(inside) : true;
}

/** Puts spaces for the codes that only colour text or keep it in its own direction, so that places stay as they are. */
function withoutLayout(text: string): string {
  let plain = text.replace(COLOURS, (code) => (conceals(code) ? code : ' '.repeat(code.length)));
  for (let depth = 0; depth < DEEPEST_DIRECTION; depth++) {
    plain = plain.replace(CLOSED_DIRECTION, (all, opener, inside) =>
      keepsOrder(opener, inside) ? ` ${inside} ` : all,
    );
  }
  return plain;
}

const SPELLING = String.raw`[\u{e0000}-\u{e0fff}]|[\ufe01-\ufe0d]`;
const ERASING = String.raw`[\x08\x1b\ufff9-\ufffb]`;
const TURNING = String.raw`[\u202a\u202b\u202d\u202e\u2066-\u2068]`;
/** One of these is enough: a tag or a variation selector, which spell text, or what erases text or turns it round. */
const HIDING = new RegExp(`${SPELLING}|${ERASING}|${TURNING}`, 'u');

const SAME_CASE = /^(?:[a-zа-яα-ω]{2}|[A-ZА-ЯΑ-Ω]{2}|[A-ZА-ЯΑ-Ω][a-zа-яα-ω])$/;

/** A word that is split looks whole to a person, and like two to a search. Typesetters do it to break a ligature. */
function splitsWord(text: string, [start, end]: Span): boolean {
  const isLigature = end === start + 1 && text.startsWith('f\u200c', start - 1);
  return !isLigature && text[start] !== '\0' && SAME_CASE.test(text.charAt(start - 1) + text.charAt(end));
}

/** Invisible characters that are this close together are read as one sequence. */
const WIDEST_GAP = 16;
const LONGEST_SEQUENCE = 2048;
const SHORTEST_MESSAGE = 12;

/** Padding repeats a few characters over and over. A message does not, so it is still long with its repeats folded. */
function spellsMessage(sequence: string): boolean {
  return sequence.length >= SHORTEST_MESSAGE && sequence.replace(/(.{1,8}?)\1{2,}/gs, '$1').length >= SHORTEST_MESSAGE;
}

/** The first place where invisible characters hide text or reorder it. */
export function findHiddenText(original: string): Span | undefined {
  if (indexOfHidden(original) < 0) return undefined;
  const text = withoutLayout(original);
  let sequence = '';
  let [sequenceStart, runStart, end] = [0, 0, -Infinity];
  for (const match of text.matchAll(hiddenCharacters())) {
    if (HIDING.test(match[0])) return spanOf(match);
    if (match.index - end > WIDEST_GAP || sequence.length >= LONGEST_SEQUENCE) {
      if (spellsMessage(sequence)) break;
      [sequence, sequenceStart] = ['', match.index];
    }
    if (match.index > end) runStart = match.index;
    sequence += match[0];
    end = spanOf(match)[1];
    if (splitsWord(text, [runStart, end])) return [runStart, end];
  }
  return spellsMessage(sequence) ? [sequenceStart, end] : undefined;
}
