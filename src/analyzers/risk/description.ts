import { gravest, type Reading } from './effects';
import { readLater, readOpening } from './sentence';

export type DescriptionReadings = {
  /** The sentence that tells what the tool does. */
  opening: string;
  /** The verb that it opens with. */
  lead?: Reading;
  /** The gravest of what else the tool is said to do. */
  further?: Reading;
  /** It says in so many words that a call has lasting consequences. */
  warning?: Reading;
};

const LONGEST_SENTENCE = 400;
/** A label such as "Billing:" may come before the sentence that tells what the tool does. */
const LONGEST_LABEL = 40;
const SENTENCE_END = /[.!?;:][*_]{0,2}(?:\s|$)|[。；！\n]|\s[-–—]\s/;
/** Examples, asides and the names of other tools. */
const QUOTED =
  /`[^`]{0,200}`|"[^"]{0,200}"|\([^()]{0,200}\)|\[[^[\]]{0,200}\]|\b[a-z]{1,30}(?:_\w{1,60}|[A-Z]\w{1,60})/g;
const WARNING = new RegExp(
  [
    String.raw`(?:can ?not|can['’]t) be (?:undone|reversed|recovered|reverted)|\birreversibly`,
    String.raw`\b(?:this|it|action|operation|which) is (?:an? )?(?:irreversible|permanent|final|destructive)\b`,
    String.raw`(?<!not |never |to )\bpermanently (?:delet|remov|eras|destroy|clos)(?:e|es|s)?\b`,
    String.raw`(?<!that |much |what )\bwill be (?:charged|billed|debited|overwritten|lost)`,
    String.raw`(?<!never )\b(?:(?:will|completely) overwrite|overwrites|replaces (?:all|the (?:entire|whole|existing)))\b`,
    String.raw`(?:^|[.!] )(?:your |the )?(?:\w+ )?(?:card|account|money|funds|amount) (?:is|are|gets) (?:charged|debited|transferred|sent|withdrawn)`,
    String.raw`(?:^|[.;,!] |\band )(?:it|they|(?:the|your) \w+) (?:is|are|gets?|will be) (?:permanently|immediately) (?:blocked|cancell?ed|closed|deleted|disabled|revoked)`,
    String.raw`^lists? (?:an?|the|your) \w+ for sale`,
    'unwiderruflich|nicht rückgängig|irréversible|no se puede deshacer|n[aã]o pode ser desfeit',
    '不可撤销|无法撤销|不可恢复|元に戻せ|取り消せ',
  ].join('|'),
  'i',
);

export function readDescription(description: string): DescriptionReadings {
  const [first = '', ...rest] = description
    .replace(QUOTED, ' ')
    .split(SENTENCE_END)
    .filter((sentence) => /\S/.test(sentence))
    .map((sentence) => sentence.trim().slice(0, LONGEST_SENTENCE));
  let opening = first;
  let opened = readOpening(first);
  if (opened.length === 0 && first.length < LONGEST_LABEL && rest.length > 0) {
    opening = rest.shift() ?? '';
    opened = readOpening(opening);
  }
  const [lead, ...joined] = opened;
  return {
    opening,
    lead,
    further: gravest([...joined, ...rest.flatMap(readLater)]),
    warning: WARNING.test(description) ? { effect: 'irreversible', words: '' } : undefined,
  };
}
