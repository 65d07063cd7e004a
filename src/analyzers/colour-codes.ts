/** The escape character, itself or as logs and source code spell it. */
const ESCAPE = String.raw`(?:\x1b|\\{1,2}(?:u001[bB]|x1[bB]|033|e))`;

/** A terminal's code for a colour or a style, or for clearing the rest of the line, which follows many colours. */
export const COLOUR_CODE = String.raw`${ESCAPE}(?:\[[\d;:]{0,40}m|\[0?K|\(B)`;

const COLOUR_CODES = new RegExp(COLOUR_CODE, 'g');

export function withoutColours(text: string): string {
  return text.replace(COLOUR_CODES, '');
}
