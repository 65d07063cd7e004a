// Joins a page's runs of text into the rows that a reader sees: a label with its value, an item with its price.
import type { Fact, TextNode } from '../../protocol/stakes';
import { hasAmount, hasDate, hasQuantity, hasTime, isPitch, isTotal, withoutScarcity } from './kinds';

export type Row = Fact & {
  text: string;
  role?: TextNode['role'];
  isHidden: boolean;
  /** The elements around it, outermost first. */
  around: TextNode[];
};

const MOST_IN_A_ROW = { cells: 7, characters: 160 };
const LONGEST_LABEL = 40;

const LABELLED = /^([^:：]{1,40}[^\d:：])[:：] ?(.+)$/;
const PRICED = /^(.{2,100}) [=—–] (\W?\d[\d.,' ]*\p{L}{0,3}\W?)$/u;

/** The link beside a value, which leads to where it is changed. */
const EDIT_LINK = /^(?:change|edit|ändern|modifier|cambiar|alterar|変更|修改)$/i;

type Cell = { text: string; node: TextNode };

const isValue = (text: string) => hasAmount(text) || hasDate(text) || hasTime(text) || !/\p{L}/u.test(text);
export const isHeading = ({ role }: Pick<TextNode, 'role'>) => role === 'heading' || role === 'title';
export const isWithin = (node: TextNode) => (row: Row) => row.around.includes(node);

/** The visible texts of a node, or nothing if they are too many for a row. */
function cellsOf(node: TextNode, found: Cell[] = []): Cell[] | undefined {
  if ('text' in node) found.push({ text: node.text, node });
  else if (!node.children.every((child) => child.isHidden || cellsOf(child, found))) return undefined;
  return found.length <= MOST_IN_A_ROW.cells ? found : undefined;
}

/** Whether these texts are one statement, as against a few that each stand alone. */
function formOneRow(node: TextNode, cells: Cell[]): boolean {
  const [first, second] = cells;
  if (!first || !second || cells.reduce((sum, { text }) => sum + text.length, 0) > MOST_IN_A_ROW.characters)
    return false;
  if (node.role === 'item') return true;
  if (cells.some((cell) => cell.node.role || isPitch(cell.text) || /: \S/.test(cell.text))) return false;
  const values = cells.filter(({ text }) => isValue(text));
  if (cells.length === 2)
    return first.text.length <= LONGEST_LABEL * 2 && (!isValue(first.text) || hasQuantity(first.text));
  // `Total`, `Guaranteed price`, `$90`; or `Tea`, `2`, `$8`. A second label after a value begins another row.
  return (
    values.length > 0 &&
    values.length < cells.length &&
    cells.slice(-values.length).every((cell) => values.includes(cell))
  );
}

/** `Apr 1 – 4` is a range, and no item with its price. */
const pricedIn = (text: string) => (hasDate(text) && !hasAmount(text) ? null : PRICED.exec(text));

function factOf(texts: string[]): Fact {
  const [only = ''] = texts;
  const [, label = '', value = only] = (texts.length === 1 && (LABELLED.exec(only) ?? pricedIn(only))) || [];
  const fact =
    texts.length > 1 ? { label: texts.slice(0, -1).join(' · '), value: texts.at(-1) ?? '' } : { label, value };
  return isTotal(texts.join(' ')) ? { ...fact, isTotal: true } : fact;
}

export const factOfLine = (line: string) => factOf([line]);

export function rowsOf(body: TextNode): Row[] {
  const rows: Row[] = [];

  function add(all: string[], node: TextNode, around: TextNode[]): void {
    const cells = all.length > 2 && EDIT_LINK.test(all.at(-1) ?? '') ? all.slice(0, -1) : all;
    const texts = cells.some(hasAmount) ? cells.map(withoutScarcity).filter(Boolean) : cells;
    const role = node.role ?? around.find(isHeading)?.role;
    const isHidden = [node, ...around].some((each) => each.isHidden);
    rows.push({ ...factOf(texts), text: texts.join(' '), role, isHidden, around: [...around, node] });
  }

  /** A description list, or a grid, has its labels and values side by side with no element around each pair. */
  function joinsLast(node: TextNode & { text: string }, around: TextNode[]): boolean {
    const last = rows.at(-1);
    const isBareValue = /^[^\p{L}]*(?:\p{L}{1,4}[^\p{L}]+){0,3}\p{L}{0,4}$/u.test(node.text) && isValue(node.text);
    if (!last || last.label || last.around.at(-2) !== around.at(-1) || node.role || node.isHidden) return false;
    if (last.role === 'term') return true;
    const isLabel = last.text.length <= LONGEST_LABEL && !last.role && !last.isHidden && !isValue(last.text);
    return isLabel && (isBareValue || last.text.endsWith(':'));
  }

  function visit(node: TextNode, around: TextNode[]): void {
    if ('text' in node) {
      const label = joinsLast(node, around) ? rows.pop()?.text : undefined;
      add(label ? [label, node.text] : [node.text], node, around);
      return;
    }
    const cells = around.length > 0 && !node.form && node.role !== 'dialog' && cellsOf(node);
    if (cells && formOneRow(node, cells))
      add(
        cells.map(({ text }) => text),
        node,
        around,
      );
    else for (const child of node.children) visit(child, [...around, node]);
  }

  visit(body, []);
  return rows;
}
