/**
 * The number that a person typed, with a point or a comma before its decimals; otherwise `NaN`. `1,250` is a thousand
 * to some and one to others, so it is no number. The browser's own number field guesses, and says nothing.
 */
export function typedNumber(typed: string): number {
  const text = typed.normalize('NFKC').trim();
  const isClear = /^-?\d+(?:[.,]\d+)?$/.test(text) && !/^-?[1-9]\d{0,2},\d{3}$/.test(text);
  return isClear ? Number(text.replace(',', '.')) : Number.NaN;
}
