// In a table that is written as text, a password is known by the heading of its column.
import { matchesOf, type Span } from './finding';
import { isPasswordLabel, mayNamePassword } from './password-fields';

/** A cell's text, without its quotes and padding. */
type Cell = { text: string; span: Span };
type Row = Cell[];
type Format = { separator: string; cell: RegExp };

const MOST_HEADING_CHARACTERS = 2000;
/** A quoted cell may hold its separator, and line breaks. */
const FORMATS: Format[] = ['\t', '|', ';', ','].map((separator) => ({
  separator,
  cell: new RegExp(` ?"(?:[^"]|""){0,2000}"(?=[${separator}\r\n]|$)|[^${separator}\n]*`, 'y'),
}));
/** A whole column goes, so its heading must be plain. `Token`, `Pass` and `Pin` head other things as well. */
const PLAIN_NAME =
  /^(?:\S+ )?\S*(?:pass(?:word|wd|phrase|code|wort)|pwd|kennwort|passe|contraseña|senha|secret|[ _]?key|[ _]token|pin|cv[cv]|密码|パスワード)$/i;

const headsPasswords = (heading: string) =>
  heading.length <= 60 && heading !== 'Pin' && PLAIN_NAME.test(heading) && isPasswordLabel(heading);

/** Empty, or what Markdown and terminals draw under the headings. */
const isRule = ({ text }: Cell) => /^[\s:+|=-]*$/.test(text);

function cellAt(start: number, written: string): Cell {
  const trimmed = written.trim();
  const text = /^".*"$/s.test(trimmed) ? trimmed.slice(1, -1) : trimmed;
  const from = start + written.length - written.trimStart().length + (trimmed.length - text.length) / 2;
  return { text, span: [from, from + text.length] };
}

/** The cells of the row that begins at `start`, and where the next row begins. */
function rowAt(text: string, start: number, { separator, cell }: Format): { row: Row; next: number } {
  const row: Row = [];
  let next = start;
  do {
    cell.lastIndex = next;
    const [written = ''] = cell.exec(text) ?? [];
    row.push(cellAt(next, written));
    next += written.length + 1;
  } while (text[next - 1] === separator);
  return { row, next };
}

/** The table that a line heads, if it has a column of passwords. A line like the one `above` is a row, and no heading. */
function tableUnder(line: string, above: string): { format: Format; columns: boolean[] } | undefined {
  if (line.length > MOST_HEADING_CHARACTERS || !mayNamePassword(line)) return undefined;
  const format = FORMATS.find(({ separator }) => line.includes(separator));
  if (!format) return undefined;
  const columns = rowAt(line, 0, format).row.map(({ text }) => headsPasswords(text));
  return columns.includes(true) && rowAt(above, 0, format).row.length !== columns.length
    ? { format, columns }
    : undefined;
}

/** CSV, TSV and Markdown. A table goes on for as long as its lines have its separator. */
function findInSeparated(text: string): Span[] {
  const found: Cell[][] = [];
  const lines = /[^\n]+/g;
  let above = { text: '', end: 0 };
  for (let line = lines.exec(text); line; line = lines.exec(text)) {
    const table = tableUnder(line[0], line.index === above.end + 1 ? above.text : '');
    above = { text: line[0], end: lines.lastIndex };
    const first = lines.lastIndex + 1;
    for (let start = first; table && start < text.length; ) {
      const { row, next } = rowAt(text, start, table.format);
      if (row.length > 1) found.push(row.filter((cell, at) => table.columns[at] && !isRule(cell)));
      else if (start > first || !row.every(isRule)) break;
      start = next;
      lines.lastIndex = next;
    }
  }
  return found.flat().map(({ span }) => span);
}

const HTML_PART = /<(table|tr|th|td)(?:\s[^<>]{0,400})?>((?:[^<]|<\/?(?:b|strong|code|span)\b[^<>]{0,200}>){0,400})/gi;

function findInHtml(text: string): Span[] {
  const spans: Span[] = [];
  let columns: boolean[] = [];
  let [rows, column] = [0, 0];
  for (const { index, 0: all, 1: tag = '', 2: content = '' } of matchesOf(HTML_PART, text)) {
    if (/table/i.test(tag)) [columns, rows] = [[], 0];
    else if (/tr/i.test(tag)) [rows, column] = [rows + 1, 0];
    else {
      const cell = cellAt(index + all.length - content.length, content);
      if (rows === 1 && /th/i.test(tag)) columns[column] = headsPasswords(cell.text.replace(/<[^<>]*>/g, ''));
      else if (columns[column] && /td/i.test(tag) && cell.text) spans.push(cell.span);
      column++;
    }
  }
  return spans;
}

const INSERT = /\binsert into [^\s(]{1,100} ?\(([^()]{1,1000})\)\s{0,40}values\s{0,40}/gi;
const VALUE = /\s{0,40}(?:'((?:[^']|''){0,2000})'|[^,()']{0,200})\s{0,40}(,|\)(?:\s{0,40},\s{0,40}\()?)/y;

function findInSql(text: string): Span[] {
  return matchesOf(INSERT, text).flatMap(({ index, 0: all, 1: names = '' }) => {
    const columns = names.split(',').map((name) => headsPasswords(name.replace(/[\s"`]/g, '')));
    const spans: Span[] = [];
    VALUE.lastIndex = index + all.length + 1;
    for (let [value, at] = [VALUE.exec(text), 0]; value; [value, at] = [VALUE.exec(text), at + 1]) {
      const start = value.index + value[0].indexOf("'") + 1;
      if (columns[at % columns.length] && value[1]) spans.push([start, start + value[1].length]);
      if (value[2] === ')') break;
    }
    return spans;
  });
}

export function findPasswordColumns(text: string): Span[] {
  return [
    findInSql(text),
    text.includes('\n') ? findInSeparated(text) : [],
    /<th[\s>]/i.test(text) ? findInHtml(text) : [],
  ].flat();
}
