// What it does to turn a switch on or off: `{ deleted: true }`, `{ draft: false }`.
import { type Effect, isHarm } from '../risk/effects';
import { wordsIn } from '../words';
import { concernsStanding, effectOfDeed, isSwitching, startsWithCommand, wordsOfValue } from './deeds';
import type { Setting } from './setting';

const HELPER = /^(?:(?:is|should|do|auto|also|and|then|mark|as|set|make|now|allow|enable)_)+/;
const DISPLAY =
  /^(?:include[sd]?|exclude|show|hide|has|with|only|return|no|not|dont|never|keep|use|require[sd]?|can|order|sort)_|^(?:order|gift|remind)$|^(?!send|notify).*_(?:only|notifications?|alerts?|updates|visible|shadow|wrap|ads|process|processing)$/;
const ON: [RegExp, Effect][] = [
  [
    /^(?:permanent(?:ly)?|confirm|execute|hard|force[d]?|cascade|irreversible|replace_(?:all|existing)|(?:skip|bypass)_(?:trash|confirm\w*|approval|review))$/,
    'irreversible',
  ],
  [
    /(?:^|_)(?:admin|administrator|owner|super_?user|staff|public(?:_(?:access|link|read))?|publicly|anyone|shared)$|^(?:admin|anyone)_|^disable_(?:2fa|mfa|two_factor)/,
    'access',
  ],
  [
    /^(?:submit|place|confirm|finali[sz]e)_(?:order|booking|payment|application)|^capture(?:_payment|_now)?$/,
    'commitment',
  ],
];
const OFF: [RegExp, Effect][] = [
  [/^soft(?:_delete)?$|^(?:keep|preserve|retain)_(?:original|source|copy|backup|data|history|existing)s?$/, 'deletion'],
  [/^(?:save_as_)?draft$|^(?:keep|as)_draft$/, 'message'],
  [/^private$|(?:^|_)(?:2_?fa|mfa|two_factor|password|protected|protection)(?:_(?:enabled|required|auth))?$/, 'access'],
  [/^(?:dry_?run|test_mode|sandbox|simulate|(?:preview|validate)_only)$/, 'write'],
];

export function effectOfSwitch({ field, tool, looks }: Setting, isOn: boolean): Effect | undefined {
  const name = wordsIn(field).join('_').replace(HELPER, '');
  const words = wordsOfValue(name);
  const [first] = words;
  const about = [...words, ...tool];
  if (!isOn) {
    const effect = OFF.find(([pattern]) => pattern.test(name))?.[1];
    if (looks) return effect === 'write' ? effect : undefined;
    return effect ?? (/(?:^|_)(?:active|enabled)$/.test(name) && concernsStanding(about) ? 'access' : undefined);
  }
  // Among preferences, `{ email: true }` picks a channel and sends nothing.
  const isChannel = /^(?:email|mail|sms)$/.test(name) && tool.some(({ text }) => /^(?:pref|setting|notif)/.test(text));
  if (!first || isChannel || DISPLAY.test(name)) return undefined;
  // To a search, `{ deleted: true }` and `{ refund: true }` are filters.
  if (looks)
    return startsWithCommand(name) && isHarm(first.entry.verb) && !/^is/.test(field)
      ? effectOfDeed(name, tool)
      : undefined;
  const effect = ON.find(([pattern]) => pattern.test(name))?.[1] ?? effectOfDeed(name, tool);
  if (isHarm(effect) && (first.entry.verb !== 'create' || !/(?:comment|review)s?$/.test(name))) return effect;
  return isSwitching(words) && concernsStanding(about) ? 'access' : undefined;
}

const YES = /^(?:true|yes|y|on|1|now|immediately|always)$/i;
const NO = /^(?:false|no|off|0)$/i;

/** Whether a value turns a switch on or off, if it does either. */
export function switchedTo({ field, value }: Setting): boolean | undefined {
  const text = String(value).trim();
  if (YES.test(text) || (text === 'all' && /^(?:send|notify)/.test(field))) return true;
  return NO.test(text) ? false : undefined;
}
