import { AN_ESCAPE, findDecoded } from './decodings';
import { type Finding, matchesOf, spanOf } from './finding';

/** What ends in a letter or a digit and yet is no part of the next word: `\n`, `%20`, `=3D`, a colour code. */
const AFTER_ESCAPE = String.raw`(?<=${AN_ESCAPE}|\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2})|=[\dA-F]{2}|#[\da-fA-F]{6}|[\x03§]\w{1,2})`;
/** A token starts after a character that is not its own, or after an escape. */
const START = `(?:(?<![A-Za-z0-9])|${AFTER_ESCAPE})`;
/** For a format that can fail late: starting only once in a run of its characters keeps the search linear. */
const RUN_START = String.raw`(?:(?<![\w-])|${AFTER_ESCAPE})`;
/**
 * No word ends in one of these prefixes, so their tokens may also be joined to a word, as in `/bot123…`. The word must
 * be short, because a long run of Base64 holds any prefix by chance.
 */
const JOINED = String.raw`(?=gh[pousr]_|github_pat_|glpat-|xox[abeoprs]-|[sr]k_live_|whsec_|sk-ant-api|sk-proj-|AIzaSy|AKIA|shpat_|\d{8,12}:AA)(?<![A-Za-z0-9]{17})`;

/** Written as `x{n}x*`, because V8 keeps a backtracking entry for each character of `x{n,}`. */
const atLeast = (count: number, characters: string) => `[${characters}]{${count}}[${characters}]*`;
const letters = (count: number) => atLeast(count, 'A-Za-z0-9');
const word = (count: number) => atLeast(count, String.raw`\w-`);
/** Tells a key from a slug such as `sk-hynix-quarterly-results-overview`. */
const RANDOM = String.raw`(?=[\w-]{0,60}[A-Za-z0-9]{16})(?=[\w-]{0,60}[A-Z0-9])`;

const FORMATS: [kind: string, pattern: string][] = [
  [
    'private_key',
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[\w+/=\s\\:,.]*-(?!-)){0,4}[\w+/=\s\\:,.]*(?:-----END [A-Z ]{1,60}-----)?`,
  ],
  ['aws_access_key', '(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Z0-9])'],
  [
    'aws_secret_key',
    String.raw`(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY|SecretAccessKey)["'\\ :=]{1,8}[\w+/]{40}`,
  ],
  ['github_token', `gh[pousr]_${letters(30)}|github_pat_${word(30)}`],
  ['gitlab_token', `gl(?:pat|dt|rt|ptt)-${word(20)}`],
  ['slack_token', String.raw`(?:xox[abeoprs]|xapp)-\d${word(10)}`],
  [
    'webhook_url',
    String.raw`hooks\.slack\.com/services/T${atLeast(20, String.raw`\w/`)}|discord(?:app)?\.com/api/webhooks/\d{10,22}/${word(30)}`,
  ],
  ['stripe_key', `[sr]k_(?:live|test)_${letters(16)}|whsec_${letters(24)}`],
  ['anthropic_key', `sk-ant-${word(20)}`],
  ['openai_key', `sk-(?:proj|svcacct|admin)-${word(20)}|sk-${RANDOM}${word(20)}`],
  ['google_key', String.raw`AIza${word(35)}|ya29\.${word(20)}|GOCSPX-${word(24)}`],
  ['azure_key', `(?:AccountKey|SharedAccessKey)=${atLeast(40, 'A-Za-z0-9+/=')}`],
  ['registry_token', `npm_${letters(36)}|pypi-AgE${word(40)}|dckr_pat_${word(24)}|hf_${letters(30)}`],
  ['mail_key', String.raw`SG\.[\w-]{16,32}\.${word(30)}|xkeysib-${word(60)}|key-[0-9a-f]{32}(?!\w)`],
  [
    'service_token',
    [
      `shp(?:at|ss|ca|pa)_${letters(32)}|do[opr]_v1_${letters(60)}|sq0(?:atp|csp)-${word(22)}|lin_api_${letters(32)}`,
      String.raw`ntn_${letters(40)}|gsk_${letters(40)}|xai-${letters(60)}|hv[sb]\.${word(24)}|PMAK-${word(50)}`,
      String.raw`ATATT3${word(40)}|dapi[0-9a-f]{32}|SK[0-9a-f]{32}(?!\w)|\d{8,12}:AA[\w-]{33}|AGE-SECRET-KEY-1${letters(50)}`,
    ].join('|'),
  ],
  ['wallet_key', `[xyz]prv${letters(100)}`],
  ['jwt', String.raw`${RUN_START}eyJ${word(8)}\.${word(8)}\.[\w-]*`],
  ['bearer_token', String.raw`[Bb]earer (?=[\w.~+/-]{0,60}\d)${atLeast(20, String.raw`\w.~+/=-`)}`],
  ['basic_credentials', String.raw`[Aa]uthorization["'\\ :=]{1,8}Basic ${atLeast(8, 'A-Za-z0-9+/=')}`],
];

const SECRET = new RegExp(`(?:${START}|${JOINED})(?:${FORMATS.map(([, pattern]) => `(${pattern})`).join('|')})`, 'g');
const URL_PASSWORD = /:\/\/[^\s:/?#@"']{0,200}:([^\s/?#"']{1,200})@(?=[\w[])/g;
/** What documentation writes in place of a secret. */
const PLACEHOLDER = /[xX]{12}|[_-](?:here|HERE)$|^(?:pass(?:word)?|pwd|secret|\*+|[<{[$].*)$/;
/** Every secret has a long stretch without a space. Most texts have none, and are spared the search. */
const LONG_STRETCH = /(?:^|\s)\S{12}/;

function findPlain(text: string): Finding[] {
  const findings: Finding[] = [];
  for (const match of matchesOf(SECRET, text)) {
    const [kind] = FORMATS.find((_, at) => match[at + 1] !== undefined) ?? ['token'];
    // A placeholder has few different characters; a real key with some padding appended does not.
    if (!PLACEHOLDER.test(match[0]) || new Set(match[0].slice(0, 200)).size > 18) {
      findings.push({ kind, confidence: 0.95, span: spanOf(match) });
    }
  }
  for (const match of text.includes('://') ? matchesOf(URL_PASSWORD, text) : []) {
    const [, password = ''] = match;
    const end = spanOf(match)[1] - 1;
    if (!PLACEHOLDER.test(password)) {
      findings.push({ kind: 'url_password', confidence: 0.9, span: [end - password.length, end] });
    }
  }
  return findings;
}

/** Secrets that are known by their format, also where they are encoded. */
export function findSecrets(text: string): Finding[] {
  return LONG_STRETCH.test(text) ? findDecoded(text, findPlain) : [];
}
