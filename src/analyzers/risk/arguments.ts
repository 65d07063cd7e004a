import { isObject, type Json } from '../../protocol/json';
import type { Risk, ToolDefinition } from '../../protocol/tool';
import { fieldsOf } from '../fields';
import { forEachText } from '../texts';
import { DOES, type Effect, gravest, isHarm, riskOf } from './effects';
import { readName } from './name';
import { choicesOf, isSelector, isWeakSelector } from './shape';
import { effectOfMethod, effectOfStatement } from './statements';
import { is, wordsOf } from './words';

/** A reason for a higher risk. It never quotes an argument. */
export type Raise = { risk: Risk; reason: string };
export type Lookup = (name: string) => Risk | undefined;

const NAMES_TOOL =
  /^(?:tool|function|capability|command|cmd|action|operation|op|method|handler|procedure|target|call|skill)?[_-]?(?:name|id)?s?$/i;
const NAMES_TOOL_SURELY = /^(?:tool|function|capability)[_-]?(?:name|id)?$/i;
const HOLDS_CODE = /sql|query|statement|mutation|graphql|gql|command|script|code|document|^q$|^$/i;
const HOLDS_ADDRESS = /^(?:url|uri|path|endpoint|route|resource)$/i;
const DISPATCHES = /invoke|call|run|exec|dispatch|batch|proxy|tool|action|command|perform|use|do\b/i;
const LONGEST_CHOICE = 128;

const raiseOf = (effect: Effect, by: string): Raise => ({
  risk: riskOf(effect),
  reason: `By ${by}, this call ${DOES[effect]}.`,
});

/** The value is a verb, and the tool's name may hold its object: `manage_payee({ action: "add" })`. */
function effectOfChoice(choice: string, toolName: string): Effect | undefined {
  const alone = readName(choice);
  if (!alone.likely || alone.likely.effect === 'read') return alone.likely?.effect;
  if (alone.possible?.effect === 'read') return 'vague';
  const objects = wordsOf(toolName.slice(0, 128), 'name').filter(
    (word) => !word.entry.verb || word.entry.changed || word.entry.created,
  );
  const isScratch = alone.likely.effect === 'deletion' && objects.some((word) => is(word, 'scratch'));
  const joined = readName(`${choice} ${objects.map(({ text }) => text).join(' ')}`).likely;
  return isScratch ? joined?.effect : gravest([alone.likely, joined])?.effect;
}

/** A selector that is left out still selects: its default if the schema names one, else any of its choices. */
function omittedEffects(definition: ToolDefinition, input: Json): (Effect | undefined)[] {
  return selectorsOf(definition)
    .filter(({ name, choices }) => {
      const given = isObject(input) && Object.hasOwn(input, name) ? input[name] : undefined;
      return typeof given !== 'string' || (!choices.includes(given) && !readName(given).likely);
    })
    .map(({ fallback }) => fallback);
}

type Selector = { name: string; choices: string[]; fallback: Effect | undefined };
const selectors = new WeakMap<ToolDefinition, Selector[]>();

function selectorsOf(definition: ToolDefinition): Selector[] {
  const found =
    selectors.get(definition) ??
    fieldsOf(definition)
      .filter((field) => field.depth === 0 && isSelector(field.name))
      .map((field) => {
        const choices = choicesOf(field);
        const taken = typeof field.schema.default === 'string' ? [field.schema.default] : choices;
        const effects = taken.map((choice) => effectOfChoice(choice, definition.name));
        return { name: field.name, choices, fallback: effects.find(isHarm) };
      });
  selectors.set(definition, found);
  return found;
}

/** Switches such as `{ permanent: true }` or `{ send_email: true }`, by what they turn on. */
function switchEffects(input: Json): (Effect | undefined)[] {
  return (isObject(input) ? Object.keys(input).filter((key) => input[key] === true) : []).map((key) => {
    if (/^(?:permanent(?:ly)?|hard_?delete)$/i.test(key)) return 'irreversible';
    const [first, ...rest] = wordsOf(key.slice(0, 64), 'name');
    const isCommand = first?.form === 'plain' && (!first.entry.alsoNoun || rest.length === 0);
    return isCommand && isHarm(first.entry.verb) ? readName(key).likely?.effect : undefined;
  });
}

/** Each way in which the arguments of a call make it graver than its tool, whose risk is `base`. */
export function raisesOf(definition: ToolDefinition, base: Risk, input: Json, lookup: Lookup): Raise[] {
  const effects = new Set<Effect | undefined>();
  const risks = new Set<Risk | undefined>();
  const seen = new Set<string>();
  const addresses: string[] = [];
  let writesOverHttp = false;
  forEachText(input, (text, { key }, role) => {
    if (role !== 'string') return;
    if (HOLDS_CODE.test(key)) effects.add(effectOfStatement(text));
    if (HOLDS_ADDRESS.test(key)) addresses.push(text);
    if (seen.size === seen.add(`${key} ${text.trim().slice(0, LONGEST_CHOICE)}`).size) return;
    const choice = text.trim().slice(0, LONGEST_CHOICE);
    if (key && NAMES_TOOL.test(key) && (!/^(?:name|id)s?$/i.test(key) || DISPATCHES.test(definition.name))) {
      const risk = lookup(choice);
      risks.add(risk);
      if (
        !risk &&
        (NAMES_TOOL_SURELY.test(key) || (base !== 'READ' && /^name$/.test(key) && /^[a-z]+[_A-Z.-]\S+$/.test(choice)))
      )
        effects.add(readName(choice).likely?.effect);
    }
    if (!isSelector(key)) return;
    const method = /method|verb/i.test(key) ? effectOfMethod(choice) : undefined;
    writesOverHttp ||= method !== undefined;
    const isFilter = base === 'READ' && isWeakSelector(key) && wordsOf(choice, 'name')[0]?.entry.alsoNoun !== false;
    if (!isFilter || method) effects.add(method ?? effectOfChoice(choice, definition.name));
  });
  for (const address of writesOverHttp ? addresses : []) {
    const path = address.replace(/^\w+:\/\/[^/]*|\?.*/gs, '').slice(-LONGEST_CHOICE);
    effects.add(readName(`create ${path}`).likely?.effect).add(readName(path.split('/').at(-1) ?? '').likely?.effect);
  }
  if (base !== 'READ')
    for (const effect of [...omittedEffects(definition, input), ...switchEffects(input)]) effects.add(effect);
  return [
    ...[...effects]
      .filter((effect) => effect !== undefined && effect !== 'view')
      .map((effect) => raiseOf(effect ?? 'vague', 'its arguments')),
    ...[...risks]
      .filter((risk) => risk !== undefined)
      .map((risk) => ({ risk, reason: `This call hands over to another tool, which is classed ${risk}.` })),
  ];
}
