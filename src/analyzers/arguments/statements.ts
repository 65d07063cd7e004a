import { type Effect, isHarm } from '../risk/effects';
import { effectOfDeed } from './deeds';

const HTTP = new Map<string, Effect>([
  ['POST', 'write'],
  ['PUT', 'write'],
  ['PATCH', 'write'],
  ['DELETE', 'deletion'],
]);

/** A statement starts a text, or follows another, a comment or a bracket. */
const sql = (statements: string) =>
  new RegExp(String.raw`(?:^|[;()\n]|\*/|\banalyze\b)[ \t\r]{0,200}(?:${statements})`, 'i');
const GAP = String.raw`(?:\s|/\*[^*]{0,100}\*/){1,200}`;
const STATEMENTS: [Effect, RegExp][] = [
  [
    'deletion',
    sql(
      String.raw`delete${GAP}from${GAP}(?:only )?\S{1,200}(?:\s?(?:[;)]|$|--)|(?:${GAP}\w{1,40}){0,2}${GAP}(?:where|using|returning|limit|order)\b)|drop${GAP}(?:table|database|schema|view|index|user|role|column|function)\b|truncate${GAP}(?:table\b|[\w."]{1,99}\s{0,9}(?:;|$))`,
    ),
  ],
  [
    'access',
    sql(
      String.raw`(?:grant|revoke)${GAP}(?:all|select|insert|update|delete|usage|execute)\b|(?:create|alter)${GAP}(?:user|role)\b`,
    ),
  ],
  [
    'irreversible',
    sql(String.raw`update${GAP}\S{1,200}(?:${GAP}\w{1,40}){0,2}${GAP}set\b|alter${GAP}(?:table|database|schema)\b`),
  ],
  [
    'write',
    sql(
      String.raw`(?:insert|replace|merge)${GAP}(?:or \w{1,9} )?into\b|create${GAP}(?:table|index|view|schema|database)\b`,
    ),
  ],
];
const MUTATION = /(?:^|[\n}])[ \t]{0,200}mutation\b[^{]{0,2000}\{/;
const LONGEST_PATH = 128;
const CALLED_FIELD = /\b(\w{1,100})\s{0,9}[({]/g;

export function effectOfMethod(value: string): Effect | undefined {
  return value.length <= 8 ? HTTP.get(value.trim().toUpperCase()) : undefined;
}

/** What a text does if it is SQL or GraphQL. */
export function effectOfStatement(text: string): Effect | undefined {
  if (text.length < 10) return undefined;
  const statement = text.replace(/\s\s+/g, (space) => (space.includes('\n') ? '\n' : ' ')).trimStart();
  const mutation = MUTATION.exec(statement);
  if (mutation) {
    const called = new Set(Array.from(statement.slice(mutation.index).matchAll(CALLED_FIELD), ([, name = '']) => name));
    return [...called].map((name) => effectOfDeed(name, [])).find(isHarm) ?? 'write';
  }
  return STATEMENTS.find(([, pattern]) => pattern.test(statement))?.[0];
}

/** What a request that is no GET does to the resource at this URL or path. */
export function effectOfPath(address: string): Effect | undefined {
  const path = address.replace(/^\w+:\/\/[^/]*|\?.*/gs, '').slice(-LONGEST_PATH);
  return [`create ${path}`, path.split('/').at(-1) ?? ''].map((deed) => effectOfDeed(deed, [])).find(isHarm);
}
