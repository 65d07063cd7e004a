// A password has no format of its own. In a text it is known only by the name that stands before or beside it.
import { COLOUR_CODE } from './colour-codes';
import { percentDecoded } from './decodings';
import { matchesOf, type Span } from './finding';
import { findPasswordColumns } from './password-columns';
import { isPasswordField, isPasswordLabel } from './password-fields';

const QUOTE = String.raw`\\{0,3}["']`;
/** What a terminal, Markdown or HTML puts around a name or a value to make it stand out. */
const EMPHASIS = String.raw`(?:${COLOUR_CODE}|\*\*|\x60|</?(?:b|strong|em|i|code|span)>)`;
const NAME_CHARACTER = String.raw`[\w%.[\]\u00c0-\uffff-]`;
const SAYS =
  '(?<=password|passphrase|passcode|pin|passwort|kennwort|passe|contraseña|senha) (?:is|ist|lautet|est|es|é):?(?= )';

/** A value alone on the next line, as in a letter or in YAML. */
const ON_NEXT_LINE = String.raw`(?:(?:[|>]-?)?\r?\n[ \t]{0,24}(?=[^\s:]{1,200}(?:\r?\n|$)))`;

/** A name, then `=`, `:` or "is", as in a query, a header, source code, broken JSON or a sentence. */
const ASSIGNED = new RegExp(
  String.raw`(?<!${NAME_CHARACTER})((?:(?:api|secret|private|access|security|mot de) )?${NAME_CHARACTER}{2,80})(?:${QUOTE}\]?)?${EMPHASIS}{0,3}(?:[ \t]{0,24}(?:=>|:=|[=:：]|\((?=["']))|${SAYS})(?:[ \t]|${EMPHASIS}){0,24}${ON_NEXT_LINE}?`,
  'gi',
);
const OF_WHAT = String.raw`(?: (?:for|of)(?: \S{1,60}){1,3}?(?= (?:is|was|has|to)\b))`;
const BECAME = String.raw`(?: (?:is|was|has|been|now|set|reset|changed|to)\b){0,5}`;
const MIXED_WORD = String.raw`(?!\d{4}-\d\d)(?=[^\s"']{0,60}\d)(?=[^\s"']{0,60}\p{L})[^\s"'(<][^\s"']{5}`;
/**
 * A name, and then a word that is quoted or mixes letters and digits, as in `ENV DB_PASSWORD …` or "the password for ada
 * has been set to …". Any other word may be the rest of the sentence.
 */
const MENTIONED = new RegExp(
  String.raw`(?<![\w,;\t-])(\w{0,40}(?:pass(?:word|wd|phrase|code|wort)|kennwort|requirepass|_token|_secret|_key))${OF_WHAT}?${BECAME}:?\s{1,24}(?=["']\S|${MIXED_WORD})`,
  'giu',
);
/** An option of a command line, whose value is the next word. */
const OPTION = /(?<![^\s"'`])--?([a-z][\w-]{1,60})[ \t]{1,8}(?:\\\r?\n\s{0,40})?(?![\s<>|&-])/gi;

const QUOTED = /\\{0,3}(["'])(.*?)(?:(?<!\\)\1|\\+\1(?=[,}\s]|$)|$)/my;
const UNQUOTED =
  /(?:Digest|OAuth|AWS4-HMAC-SHA256) [^\r\n]+|(?:(?:Bearer|Basic|Token|Bot|ApiKey|Key|SSWS|Negotiate|NTLM) )?[^\s"']+/iy;
const COOKIES = /[^\s"']+(?:(?<=;) [^\s"'=]{1,80}=[^\s"']*){0,100}/y;
const PARAMETER = /[^\s&#"']+/y;
/** In a URL these are credentials too: OAuth codes, and the keys and signatures of signed links. */
const URL_CREDENTIAL = /^(?:code|key|sig|sid|session|ticket|(?:x-\w+-)?signature|jsessionid)$/i;

function valueSpan(text: string, start: number, unquoted = UNQUOTED): Span | undefined {
  QUOTED.lastIndex = start;
  const quoted = QUOTED.exec(text);
  if (quoted) {
    const from = text.indexOf(quoted[1] ?? '', start) + 1;
    return quoted[2] ? [from, from + quoted[2].length] : undefined;
  }
  unquoted.lastIndex = start;
  const [value] = unquoted.exec(text) ?? [];
  return value && !/^(?:true|false|null)\b/.test(value) ? [start, start + value.length] : undefined;
}

/** The values after the matches of `lead`, where `read` gives one. */
function valuesAfter(lead: RegExp, text: string, read: (match: RegExpExecArray, end: number) => Span | undefined) {
  const spans: Span[] = [];
  lead.lastIndex = 0;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    const span = read(match, lead.lastIndex);
    if (!span) continue;
    spans.push(span);
    lead.lastIndex = span[1];
  }
  return spans;
}

function findAssigned(text: string): Span[] {
  return valuesAfter(ASSIGNED, text, ({ index, 1: written = '' }, end) => {
    // The tail of a colour code, such as `[1m`, is made of the same characters as a name.
    const name = (written.includes('%') ? percentDecoded(written) : written).replace(
      /^\w{0,5}\[?[\d;]+m(?=[A-Za-z])/,
      '',
    );
    const inUrl = /[?&#;]/.test(text.charAt(index - 1));
    if (!isPasswordField(name) && !(inUrl && URL_CREDENTIAL.test(name))) return undefined;
    return valueSpan(text, end, inUrl ? PARAMETER : /cookie$/i.test(name) ? COOKIES : UNQUOTED);
  });
}

function findMentioned(text: string): Span[] {
  return valuesAfter(MENTIONED, text, ([, name = ''], end) =>
    isPasswordField(name.replace('requirepass', 'password')) ? valueSpan(text, end) : undefined,
  );
}

function findOptions(text: string): Span[] {
  return valuesAfter(OPTION, text, ([, name = ''], end) => (isPasswordOption(name) ? valueSpan(text, end) : undefined));
}

/** Whether the word after this option of a command line is a credential. */
export function isPasswordOption(name: string): boolean {
  return isPasswordField(name) && !/^(?:no|ask|skip|use|with)-|-stdin$/i.test(name);
}

/** Commands and statements that take a password in a way of their own. Each ends where the password starts. */
const COMMANDS = new RegExp(
  [
    String.raw`\bcurl\b[^\n]{0,400}?\s(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"']{0,100}:(?=\S)`,
    String.raw`\b(?:mysql\w{0,5}|mariadb)\b[^\n|;]{0,200}?\s-p(?=\S)`,
    String.raw`\b(?:sshpass|(?:docker|podman|az|oc) login|mongo(?:sh|dump|restore)?)\b[^\n|;]{0,200}?\s-p ?(?=[^\s-])`,
    String.raw`\b(?:htpasswd -\w{0,6}b\w{0,6} \S{1,200}|net user) \S{1,100} (?=[^\s/*])`,
    String.raw`\becho ["']?[\w.-]{1,60}:(?=\S{1,200} ?\| ?(?:sudo )?chpasswd)`,
    String.raw`\bredis-cli\b[^\n|;]{0,200}?\s-a (?=\S)`,
    String.raw`\b(?:IDENTIFIED(?: WITH \w{1,40})? BY|identified by|PASSWORD|(?:with|encrypted|login) password) (?=')`,
    String.raw`\bmachine \S{1,200}\s{1,9}login \S{1,200}\s{1,9}password (?=\S)`,
  ].join('|'),
  'g',
);

const TAG = String.raw`[\w:.-]{1,60}`;
const CONTENT = String.raw`(?:<!\[CDATA\[[^\]]{0,2000}\]\]>|[^<]+)`;
const LABEL_KEY = '(?:name|key|label|field|path|type|id)';
const gap = (most: number) => String.raw`\s{0,${most}}`;

/** Ways to write a name and then a value, each with a test for the name. The value is the last part of a match. */
const PAIRS: [cue: string, pattern: RegExp, names: (name: string) => boolean][] = [
  // <password>…</password>
  ['&lt;/', /&lt;([\w:.-]{1,60})&gt;(?=(.{1,400}?)&lt;\/\1)/gi, isPasswordField],
  ['<', new RegExp(String.raw`<(${TAG})(?:\s[^<>]{0,400})?(?<!/)>(${CONTENT})(?=</\1|$)`, 'gi'), isPasswordField],
  // <property name="password">…</property>
  [
    '</',
    new RegExp(
      String.raw`<(?!label|a\s|button|h\d|div|option)${TAG}\s(?:[^<>]{0,200}?\s)?(?:name|key)=${QUOTE}([^"'\\<>]{2,80})${QUOTE}[^<>]{0,200}(?<!/)>(${CONTENT})(?=</)`,
      'gi',
    ),
    isPasswordLabel,
  ],
  // <key>Password</key><string>…</string>, and the cells of a table
  [
    '</',
    new RegExp(
      `>([^<>]{2,80})</(?:name|key|td|dt|th(?=>${gap(80)}<td))>${gap(80)}<(?:value|string|integer|td|dd)[^<>]{0,200}>(?=(${CONTENT}))`,
      'gi',
    ),
    isPasswordLabel,
  ],
  // A row of a Markdown table with two columns, unless it is the heading
  ['|', /^\| ?([^|\n]{2,80})\| ?([^|\n]+?)(?= ?\|\r?$(?!\r?\n\|[ :]*-))/gm, isPasswordLabel],
  // A part of a multipart form
  ['form-data', /form-data; ?name="([^"\r\n]{2,80})"\r?\n\r?\n([^\r\n]+)/g, isPasswordLabel],
  // `name: DB_PASSWORD`, then `value: …`, in YAML or in JSON that is cut off
  [
    'alue',
    new RegExp(
      String.raw`\b${LABEL_KEY}(?:${QUOTE})?: ?(?:${QUOTE})?([^"'\\\r\n,]{2,80})(?:${QUOTE})?[,\s]{1,80}(?:${QUOTE})?value(?:${QUOTE})?: ?(?:${QUOTE})?([^"'\\\r\n]+)`,
      'gi',
    ),
    isPasswordLabel,
  ],
  // define('DB_PASSWORD', '…'), page.fill('#password', '…')
  ['(', /\w\( ?["']([^"'\r\n]{2,80})["'], ?["']([^"'\r\n]+)/g, isPasswordLabel],
  // ["Authorization", "…"] in source code
  ['[', /[[,]\s{0,40}[[(]["']([\w-]{2,80})["'], ?["']([^"'\r\n]+)/g, isPasswordField],
];

function findPairs(text: string): Span[] {
  return PAIRS.filter(([cue]) => text.includes(cue)).flatMap(([, pattern, names]) =>
    matchesOf(pattern, text).flatMap(({ index, 0: all, 1: name = '', 2: value = '' }): Span[] => {
      if (!names(name.trim()) || /^\s*(?:true|false)?\s*$/.test(value)) return [];
      const start = index + all.length - (all.endsWith(value) ? value.length : 0);
      return [[start, start + value.length]];
    }),
  );
}

const ELEMENT = /<[\w:.-]{1,60}\s[^<>]{1,1000}>/g;
const ATTRIBUTE = /\s(name|key|id|type|autocomplete|value|content)=\\{0,3}(["'])(.*?)\\{0,3}\2/gi;

/** `<input type="password" value="…">`, with its attributes in any order. */
function findAttributes(text: string): Span[] {
  return matchesOf(ELEMENT, text).flatMap((element) => {
    const attributes = matchesOf(ATTRIBUTE, element[0]);
    const isValue = ([, name = '']: RegExpExecArray) => /value|content/i.test(name);
    const tag = /[\w:.-]+/.exec(element[0])?.[0] ?? '';
    if (
      !isPasswordField(tag) &&
      !attributes.some((attribute) => !isValue(attribute) && isPasswordLabel(attribute[3] ?? ''))
    )
      return [];
    return attributes.filter(isValue).flatMap(({ index, 0: all, 2: quote = '', 3: value = '' }): Span[] => {
      const start = element.index + index + all.indexOf(quote) + 1;
      return value ? [[start, start + value.length]] : [];
    });
  });
}

/** The values in a text that are named as passwords or other credentials. */
export function findNamedValues(text: string): Span[] {
  return [
    /[=:：(]| (?:is|es|é|lautet)/i.test(text) ? findAssigned(text) : [],
    /pass|kennwort|_token|_secret|_key/i.test(text) ? findMentioned(text) : [],
    text.includes('-') ? findOptions(text) : [],
    text.includes(' ') ? valuesAfter(COMMANDS, text, (_, end) => valueSpan(text, end)) : [],
    findPairs(text),
    findPasswordColumns(text),
    text.includes('<') ? findAttributes(text) : [],
  ].flat();
}
