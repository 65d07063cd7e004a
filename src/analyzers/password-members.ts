import { isObject, type Json, type JsonObject } from '../protocol/json';
import { isPasswordOption } from './named-values';
import { isPasswordField, isPasswordLabel } from './password-fields';
import type { Member } from './rewrite';

/** Members that say what their neighbour is, and the neighbours that they speak for. */
const LABEL =
  /(?:name|key|field|type|label|path|pointer|id|selector|element|placeholder|header|param(?:eter)?|property|attribute|variable|autocomplete)$|^(?:k|title|question|prompt|target|ref)$/i;
const VALUE = /values?$|^(?:v|val|text|content|to|input|answer|data|default|current|before|after|old|new)$/i;
/** A title names a value, but it only heads a text. */
const HEADING = /^(?:title|question|prompt)$/i;
const PROSE = /^(?:text|content|answer|data)$/i;

/** Lists of names and values in turn. */
const ALTERNATING = /headers?$|^(?:pair|entry|param|env)$/i;

const isOption = (word: Json | undefined) => typeof word === 'string' && /^--?[a-z][\w-]*$/i.test(word);

function isLabelled(key: string, holder: JsonObject, isLabel: (label: string) => boolean): boolean {
  return Object.entries(holder).some(([name, written]) => {
    // A path may be a list of keys.
    const label = Array.isArray(written) && name === 'path' ? written.at(-1) : written;
    return typeof label === 'string' && LABEL.test(name) && !(HEADING.test(name) && PROSE.test(key)) && isLabel(label);
  });
}

/** The names of the columns, if the list is a row of a table: beside the rows, or as the first of them. */
function headingsOf({ key, list, around }: Extract<Member, { list: Json[] }>): Json[] | undefined {
  const [rows] = around;
  const table = around.find(isObject);
  const named =
    /^(?:rows|values|data|records)$/.test(key) && (table?.columns ?? table?.keys ?? table?.headers ?? table?.fields);
  if (Array.isArray(named)) return named;
  // In a list of pairs, the first is a pair too.
  const first = Array.isArray(rows) && rows[0] !== list ? rows[0] : undefined;
  return Array.isArray(first) &&
    (first.length > 2 || /^(?:user|login|e-?mail)/i.test(typeof first[0] === 'string' ? first[0] : ''))
    ? first
    : undefined;
}

function remembering(test: (name: string) => boolean, known: string[]): (name: string) => boolean {
  const answers = new Map(known.map((name) => [name, true]));
  return (name) => answers.get(name) ?? answers.set(name, test(name)).get(name) === true;
}

/** A label and its value stand in a small object. Looking through a large one for each member would be quadratic. */
const MOST_MEMBERS = 64;

/**
 * Gives a test of whether a member holds a password: by its own name, by a label beside it, as the second of a pair, or
 * after an option in a list of arguments. `declared` are the fields that a tool itself calls passwords.
 */
export function passwordMembers(declared: string[]): (member: Member) => boolean {
  const isField = remembering(isPasswordField, declared);
  const isLabel = remembering(isPasswordLabel, [...declared, ...declared.map((name) => `/${name}`)]);
  const sizes = new WeakMap<JsonObject, number>();
  const isSmall = (holder: JsonObject) =>
    (sizes.get(holder) ?? sizes.set(holder, Object.keys(holder).length).get(holder) ?? 0) <= MOST_MEMBERS;

  return (member) => {
    const { key } = member;
    if ('holder' in member) {
      return isField(key) || (VALUE.test(key) && isSmall(member.holder) && isLabelled(key, member.holder, isLabel));
    }
    const { list, at, around } = member;
    const column = headingsOf(member)?.[at];
    const heading = isObject(column) ? (column.name ?? column.label ?? column.title) : column;
    if (typeof heading === 'string' && isLabel(heading)) return true;
    const [before, word] = [list[at - 1], typeof list[at] === 'string' ? list[at] : ''];
    if (list[0] === 'mysql' && /^-p./.test(word)) return true;
    if (typeof before !== 'string') return false;
    if (before === '-u' || before === '--user') return list[0] === 'curl' && word.includes(':');
    if (isOption(before)) return isPasswordOption(before.replace(/^-+/, '')) && !isOption(word);
    const isPair = (Array.isArray(around[0]) || around.length === 0) && list.length === 2;
    return at % 2 === 1 && (isPair || ALTERNATING.test(key)) && isLabel(before);
  };
}
