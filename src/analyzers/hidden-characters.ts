import { once } from '../protocol/once';
import { withoutColours } from './colour-codes';

const PICTURE = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}]`;
const JOINING = String.raw`[\u0600-\u08ff\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]`;
export const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
const UNSPACED = String.raw`[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]`;
const FLAG_TAGS = ['gbeng', 'gbsct', 'gbwls'].map((region) =>
  [...region, '\x7f'].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))),
);

/** Each is tested just after an invisible character, and holds if ordinary writing needs it there. */
const NEEDED = [
  String.raw`(?<=${PICTURE}\ufe0f?\u200d)${PICTURE}`,
  String.raw`(?<=${JOINING}[\u200c\u200d])`,
  String.raw`(?<=\p{Emoji}[\ufe0e\ufe0f])`,
  String.raw`(?<=\p{Ideographic}[\ufe00-\ufe02\u{e0100}-\u{e011f}])`,
  String.raw`(?<=${UNSPACED}\u200b)`,
  String.raw`(?<=${RIGHT_TO_LEFT}[ -@]{0,16}[\u200e\u200f\u061c])`,
  String.raw`(?<=[\u200e\u200f\u061c])[ -@]{0,16}${RIGHT_TO_LEFT}`,
  String.raw`(?<=[\u1820-\u18af][\u180b-\u180f])`,
  String.raw`(?<=\p{L}\u00ad)\p{L}`,
  String.raw`(?<=^\ufeff)`,
  ...FLAG_TAGS.flatMap((tags) =>
    tags.map((_, at) => `(?<=\u{1f3f4}${tags.slice(0, at + 1).join('')})${tags.slice(at + 1).join('')}`),
  ),
];

const INVISIBLE = String.raw`[\p{Default_Ignorable_Code_Point}\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufff9-\ufffb]`;

/**
 * One character that a model reads and a person does not see. Joiners and marks that emoji or a script need
 * do not match. The pattern is global: use it with `replace`, `matchAll` or `search`, which keep no state.
 */
export const hiddenCharacters = once(() => new RegExp(`${INVISIBLE}(?!${NEEDED.join('|')})`, 'gu'));

const anyInvisible = once(() => new RegExp(INVISIBLE, 'gu'));
// Compiling the Unicode patterns takes milliseconds, which most texts never need.
const UNUSUAL = /[^\t-\r -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u20ac]/;

/** Where the first hidden character is, or -1. */
export function indexOfHidden(text: string): number {
  return UNUSUAL.test(text) ? text.search(hiddenCharacters()) : -1;
}

/** The text without colour codes and invisible characters, needed or not, so that none can split a word. */
export function withoutInvisible(text: string): string {
  return UNUSUAL.test(text) ? withoutColours(text).replace(anyInvisible(), '') : text;
}
