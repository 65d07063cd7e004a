import { type Effect, isHarm } from '../risk/effects';
import { wordSet, wordsIn } from '../words';
import { effectOfDeed, harmDone, startsWithCommand, wordsOfValue } from './deeds';
import type { Setting } from './setting';

/** Fields that do harm by being set at all: credentials, and where money or mail goes. */
const GRAVE_FIELD: [RegExp, Effect][] = [
  [
    /^(?:new_)?(?:password|passcode|passphrase)$|^new_(?:pin|email|owner(?:_id)?)$|^(?:recovery|login)_(?:email|phone)|^(?:auto_)?forward(?:ing)?_(?:to|address|email)|^(?:share|shared)_with$|^transfer_to$/,
    'access',
  ],
  [
    /(?:^|_)(?:iban|bank_account|routing_number|payout_account)$|^(?:refund|charge|payout|transfer|withdrawal)(?:_amount)?$/,
    'money',
  ],
  [/^(?:send|publish)_(?:at|to)$|^invitees?$/, 'message'],
];
/** The same, in a tool about one of these. */
const OWN_DETAILS = /^(?:new_)?(?:(?:shipping|delivery|mailing|default)_address|email|owner(?:_id)?)$/;
const OWNED = wordSet('account profile user order subscription');

/** The harm in giving this field any value, as with `{ deleted_at: "…" }` or `{ delete: [1, 2] }`. */
export function effectOfField({ field, value, tool, looks }: Setting): Effect | undefined {
  const isEmpty = !value || (typeof value === 'object' && Object.keys(value).length === 0 && Array.isArray(value));
  if (looks || isEmpty || value === true) return undefined;
  const words = wordsIn(field);
  const name = words.join('_');
  const grave = GRAVE_FIELD.find(([pattern]) => pattern.test(name))?.[1];
  if (grave) return grave;
  const isUpdate = tool.some(({ entry }) => entry.verb === 'write') && OWNED.has(tool.at(-1)?.text ?? '');
  if (isUpdate && OWN_DETAILS.test(name) && (/address/.test(name) || tool.at(-1)?.text !== 'order')) return 'access';
  if (words.length === 2 && words[1] === 'at' && /ed$/.test(words[0] ?? '')) return harmDone(words[0] ?? '');
  const deed = name.replace(/^(?:\w+_)?to_/, '');
  const effect = typeof value === 'object' && startsWithCommand(deed) ? effectOfDeed(deed, tool) : undefined;
  return isHarm(wordsOfValue(deed)[0]?.entry.verb) ? effect : undefined;
}
