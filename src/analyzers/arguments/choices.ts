// What it does to give a field a word: an action, a status, a role.
import { type Effect, isHarm } from '../risk/effects';
import { isSelector, isWeakSelector } from '../risk/shape';
import { wordSet, wordsIn } from '../words';
import {
  concernsStanding,
  effectOfCompleting,
  effectOfDeed,
  isSwitching,
  startsWithCommand,
  wordsOfValue,
} from './deeds';
import type { Setting } from './setting';
import { effectOfMethod } from './statements';

const ACTIONS = wordSet('actions operations ops commands subcommand');
/** Like `type`, these hold a deed only now and then. */
const DECISIONS = wordSet(`
  resolution outcome result disposition verdict transition remedy strategy behavior behaviour response rsvp choice step
  workflow handling treatment side`);
const STATUSES = wordSet('status state stage phase zustand statut etat estado situacao');

/** `statusCode` and `action_name` are a status and an action. */
const nameOf = (field: string) =>
  wordsIn(field)
    .join('_')
    .replace(/_(?:name|code|id|value)$/, '');
const lastOf = (name: string) => name.slice(name.lastIndexOf('_') + 1);
const isPhrase = (text: string, words: number) => text.split(/\s+/, words).length >= words;

function effectOfSelection({ field, tool, looks, isListed }: Setting, name: string, text: string): Effect | undefined {
  const about = [...wordsOfValue(field).slice(0, -1), ...tool];
  if (/method|verb/.test(name) && (effectOfMethod(text) || /._method$/.test(name))) return effectOfMethod(text);
  const isAction = ACTIONS.has(lastOf(name)) || (isSelector(name) && !isWeakSelector(name.replace(/s$/, '')));
  if (isAction) {
    const isProse = !isListed && !/command|cmd/.test(name) && tool[0]?.entry.verb === 'create' && isPhrase(text, 4);
    return isProse || (looks && wordsOfValue(text)[0]?.form !== 'plain') ? undefined : effectOfDeed(text, about);
  }
  const isKind = /(?:^|_)(?:type|kind|event)s?$/.test(name) && !/^(?:request|action|operation|op)_/.test(name);
  // `task: "Buy milk"` is only noted down.
  if (!isListed && isPhrase(text, /task|event|step|response|choice|result/.test(name) ? 2 : 6)) return undefined;
  if (startsWithCommand(text)) return looks && isKind ? undefined : effectOfDeed(text, about);
  // To a search, `type: "refund"` is a filter, and to most tools `type: "email"` is only a kind of thing.
  const effect = looks ? undefined : effectOfDeed(text, []);
  return isKind && effect !== 'money' && wordsOfValue(text)[0]?.entry.alsoNoun ? undefined : effect;
}

function effectOfStatus({ field, tool }: Setting, text: string): Effect | undefined {
  const about = [...wordsOfValue(field).slice(0, -1), ...tool];
  const effect = effectOfCompleting(text, about) ?? effectOfDeed(text, []);
  if (isHarm(effect)) return effect;
  return isSwitching(wordsOfValue(text)) && !/^open$/i.test(text) && concernsStanding(about) ? 'access' : undefined;
}

const ROLE =
  /(?:^|_)(?:roles?|permissions?|access|privileges?|rights|scopes?|acl|rolle|rol|(?:user|member|account)_type)(?:_(?:level|type))?$/;
const HIGH_ROLE =
  /(?:^|_)(?:(?:co|super|sys)?(?:owner|admin)s?|administrat[a-z]+|root|sudo|super_?user|maintain(?:er)?|moderator|manage(?:r)?|edit(?:or)?|writer?|full|billing|inhaber|proprietaire|propietario|管理员|管理者)(?:_|$)/;

/** A field, a value for it, and what that does. */
const GRAVE_VALUES: [RegExp, RegExp, Effect][] = [
  [
    /(?:^|_)(?:visibility|visible|privacy|sharing|shared?|audience|access|acl|sichtbarkeit)(?:_|$)/,
    /(?:^|_)(?:public[oa]?|anyone|everyone|everybody|world|external|all_users|offentlich|公开|公開)(?:_|$)/,
    'access',
  ],
  [/^(?:env|environment|target)$/, /^(?:prod|production|live)$/, 'irreversible'],
  [
    /(?:^|_)(?:folder|destination|mailbox|flags|add_labels?(?:_ids)?)$|^label(?:s|_ids)$/,
    /^(?:trash|deleted(?:_items)?)$/,
    'deletion',
  ],
];

function isHighRole({ tool }: Setting, name: string, text: string): boolean {
  // The role of a contact is a job title.
  if (tool.some((word) => /^(?:contact|lead|job|experience)s?$/.test(word.text))) return false;
  const isRole = ROLE.test(name) || (/^(?:level|groups?|type)$/.test(name) && concernsStanding(tool));
  return isRole && (text === '*' || HIGH_ROLE.test(wordsIn(text).join('_')));
}

export function effectOfText(setting: Setting, text: string): Effect | undefined {
  const name = nameOf(setting.field);
  const last = lastOf(name);
  if (/method_override$/.test(name)) return effectOfMethod(text);
  if (!setting.looks && isHighRole(setting, name, text)) return 'access';
  if (
    isSelector(name) ||
    ACTIONS.has(last) ||
    DECISIONS.has(last) ||
    (/^(?:on|after|then|if)(?:_|$)/.test(name) && !isPhrase(text, 2))
  ) {
    return effectOfSelection(setting, name, text);
  }
  if (setting.looks) return undefined;
  if (STATUSES.has(last) || /状态|状態|ステータス|^(?:mark|set|move|transition)_(?:as|to)$/.test(name))
    return effectOfStatus(setting, text);
  const grave = GRAVE_VALUES.find(([field, value]) => field.test(name) && value.test(wordsIn(text).join('_')));
  // One of a schema's listed values is a choice, whatever its field is called.
  const chosen = setting.isListed && startsWithCommand(text) ? effectOfDeed(text, setting.tool) : undefined;
  return grave?.[2] ?? (isHarm(chosen) && isHarm(wordsOfValue(text)[0]?.entry.verb) ? chosen : undefined);
}
