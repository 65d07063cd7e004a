/** A command line that makes no sense. It exits 2 and shows the command's usage. */
export class UsageError extends Error {}

/** Controls, invisible formatting (which covers the bidi marks), line separators and lone surrogates. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

/**
 * Makes text from a site, an agent or a file safe to print on one line: it cannot move the cursor, recolour or
 * reorder what is shown. The escapes are JSON's, so that compact JSON stays valid and keeps its value.
 */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (found) => SHORT_ESCAPES.get(found) ?? found.split('').map(escapeUnit).join(''));
}

export function printLines(lines: string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** "1 call", "2 calls". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
