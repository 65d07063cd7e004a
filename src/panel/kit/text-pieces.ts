// Splits a site's text into what `SiteText` draws. Pure.
import { hiddenCharacters } from '../../analyzers/hidden-characters';

export type Span = [number, number];
export type Piece = { text: string; hidden: boolean; marked: boolean };

// Beyond what the analyzers flag: direction marks even where a script needs them, since they reorder what the person
// approves, and all else that draws as nothing, as a blank or as a line break.
const ALSO_SHOWN = String.raw`[\p{Bidi_Control}\p{Cs}\p{Co}\p{Zl}\p{Zp}\v\f\x85\u2800]|\r(?!\n)`;
const HIDDEN = new RegExp(`(?:${hiddenCharacters().source}|${ALSO_SHOWN})+`, 'gu');

const CHARACTERS_A_LINE = 50;

/** How much of `text` fits `limit`, where a line break counts as a line's worth. It never splits a surrogate pair. */
export function fittingLength(text: string, limit: number): number {
  let end = 0;
  for (let used = 0; end < text.length && used < limit; end++) used += text[end] === '\n' ? CHARACTERS_A_LINE : 1;
  return end > 0 && (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end;
}

export function textPieces(text: string, marks: Span[]): Piece[] {
  const runs = new Map([...text.matchAll(HIDDEN)].map((run) => [run.index, run.index + run[0].length]));
  const cuts = new Set([0, text.length, ...runs.keys(), ...runs.values(), ...marks.flat()]);
  const ordered = [...cuts].filter((cut) => cut >= 0 && cut <= text.length).sort((a, b) => a - b);
  let hiddenUntil = 0;
  return ordered.slice(0, -1).map((start, index) => {
    hiddenUntil = runs.get(start) ?? hiddenUntil;
    return {
      text: text.slice(start, ordered[index + 1]),
      hidden: start < hiddenUntil,
      marked: marks.some(([from, to]) => from <= start && start < to),
    };
  });
}

export function codePoints(text: string): string[] {
  return [...text].map((character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`);
}

/** For places that take only a string, such as an option or an announcement. */
export function withHiddenSpelled(text: string): string {
  return text.replace(HIDDEN, (run) => `[${codePoints(run).join(' ')}]`);
}
