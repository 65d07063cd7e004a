import { childPath, isObject, type Json, type JsonObject, valueAt } from '../protocol/json';
import type { Risk, ToolDefinition } from '../protocol/tool';
import { effectOfText } from './arguments/choices';
import { effectOfDeed, wordsOfValue } from './arguments/deeds';
import { effectOfField } from './arguments/grave-fields';
import type { Setting } from './arguments/setting';
import { ADDRESS_FIELD, fieldsInPayload, fieldsInQuery } from './arguments/spelled-out';
import { effectOfMethod, effectOfPath, effectOfStatement } from './arguments/statements';
import { effectOfSwitch, switchedTo } from './arguments/switches';
import { fieldsOf, parsedSchema } from './fields';
import { changes, DOES, type Effect, isHarm, riskOf } from './risk/effects';
import { choicesOf, isSelector } from './risk/shape';
import type { Word } from './risk/words';
import { forEachSpot, type Spot } from './texts';

/** The least risk that a call has by its arguments, whatever class its tool is given. The reason quotes none of them. */
export type ArgumentRisk = { risk: Risk; reason: string };

const CODE_FIELD = /sql|query|queries|statement|mutation|graphql|gql|command|script|code|document|^q$|^$/i;
/** What stands in these says which records are meant or what is shown, and not what becomes of them. */
const FILTER_FIELD =
  /^(?:filters?|where|criteria|conditions?|match|include|exclude|columns|notifications?|channels)$|^(?:old|previous|current|from|expected|filter)[_A-Z]/;
const LOG = /^(?:logs?|history|audit|activity|activities|events?)$/;

/** A change may be spelled as a pair, as in a JSON Patch: `{ op: "replace", path: "/status", value: "cancelled" }`. */
function fieldOf({ key, parent }: Spot): string {
  const holder = parent?.value;
  if (!/^(?:new_?)?value$|^to$/i.test(key) || !parent || !isObject(holder)) {
    const owner = parent?.key === 'select' ? parent.parent : parent;
    return owner &&
      /^(?:name|code|id|set|\$set)$/.test(key) &&
      /status|state|role|resolution|transition|action|operation/i.test(owner.key)
      ? owner.key
      : key;
  }
  const label = [
    holder.path,
    holder.field,
    holder.property,
    holder.attribute,
    holder.setting,
    holder.key,
    holder.name,
    holder.column,
    parent.key === 'fields' ? holder.id : undefined,
  ].find((name) => typeof name === 'string');
  if (label === undefined) return key === 'to' && !/status|state|role/i.test(parent.key) ? key : parent.key;
  return label
    .slice(-200)
    .replace(/(?:\/(?:\d+|-))+$/, '')
    .replace(/.*[/.]/s, '');
}

/** `remove` in a JSON Patch takes away what its path names, which may be only a label. */
function objectOf({ key, parent }: Spot, tool: Word[]): Word[] {
  const holder = parent?.value;
  return key === 'op' && isObject(holder) && typeof holder.path === 'string'
    ? [...wordsOfValue(holder.path), ...tool]
    : tool;
}

function effectOfValue(setting: Setting, parentKey = ''): Effect | undefined {
  const { field, value } = setting;
  if (typeof value === 'object') return undefined;
  const isOn = switchedTo(setting);
  if (isOn === undefined) return typeof value === 'string' ? effectOfText(setting, value.trim()) : undefined;
  // `{ permissions: { write: true } }` says what `{ permissions: "write" }` does.
  if (!/permissions?$|roles$|scopes$/i.test(parentKey)) return effectOfSwitch(setting, isOn);
  return isOn ? effectOfText({ ...setting, field: parentKey }, field) : undefined;
}

const listedFields = new WeakMap<ToolDefinition, Set<string>>();

function listedFieldsOf(definition: ToolDefinition): Set<string> {
  const names =
    listedFields.get(definition) ??
    new Set(fieldsOf(definition).flatMap((field) => (choicesOf(field).length > 0 ? [field.name] : [])));
  listedFields.set(definition, names);
  return names;
}

function effectsOfGiven(definition: ToolDefinition, tool: Word[], looks: boolean, input: Json): (Effect | undefined)[] {
  const required = valueAt(parsedSchema(definition.inputSchema), '/required');
  // The tool's own class already speaks for a field that every call must have.
  const always = new Set(Array.isArray(required) ? required : []);
  const listed = listedFieldsOf(definition);
  const readsLog = looks && tool.some(({ text }) => LOG.test(text));
  const effects = new Set<Effect | undefined>();
  const filters = new WeakSet<Spot>();
  const seen = new Set<string>();
  const addresses = new Set<string>();
  const payloads: JsonObject[][] = [];
  let sendsChange = false;

  function read(spot: Spot, onlyLooks: boolean): void {
    const { key, value, parent } = spot;
    const isTest = isObject(value) && value.op === 'test';
    if (isTest || FILTER_FIELD.test(key) || (parent && filters.has(parent))) filters.add(spot);
    const field = fieldOf(spot);
    const setting: Setting = {
      field,
      value,
      tool: objectOf(spot, tool),
      looks: onlyLooks || filters.has(spot),
      isListed: listed.has(key),
    };
    // A long list repeats the same few settings.
    const repeat =
      typeof value === 'object' || setting.tool !== tool
        ? undefined
        : `${setting.looks} ${parent?.key} ${field} ${value}`;
    if (repeat !== undefined && seen.size === seen.add(repeat).size) return;
    if (!always.has(key)) effects.add(effectOfField(setting));
    if (!readsLog && !filters.has(spot)) effects.add(effectOfValue(setting, parent?.key));
    if (typeof value !== 'string') return;
    if (CODE_FIELD.test(key)) effects.add(effectOfStatement(value));
    if (ADDRESS_FIELD.test(key)) addresses.add(value);
    if (!filters.has(spot)) payloads.push(fieldsInPayload(key, value));
    sendsChange ||= /method|verb/i.test(key) && effectOfMethod(value) !== undefined;
  }

  forEachSpot(input, (spot) => read(spot, looks));
  // Only one layer of these is read. In the query of a GET, a status is a filter.
  const inQueries = [...addresses].flatMap(fieldsInQuery);
  forEachSpot(payloads.flat(), (spot) => read(spot, looks && !sendsChange));
  forEachSpot(inQueries, (spot) => read(spot, !sendsChange));
  return [...effects, ...(sendsChange ? [...addresses].map(effectOfPath) : [])];
}

type Selector = { name: string; choices: string[]; fallback: Effect | undefined };
const selectors = new WeakMap<ToolDefinition, Selector[]>();

function selectorsOf(definition: ToolDefinition, tool: Word[]): Selector[] {
  const found =
    selectors.get(definition) ??
    fieldsOf(definition)
      .filter(({ path, name }) => path === childPath('', name) && isSelector(name))
      .map((field) => {
        const choices = choicesOf(field);
        const effects = choices.map((value) =>
          effectOfValue({ field: field.name, value, tool, looks: false, isListed: true }),
        );
        return { name: field.name, choices, fallback: effects.find(isHarm) };
      });
  selectors.set(definition, found);
  return found;
}

/** A selector with no default that is left out, or cannot be read, may select any of its choices. */
function effectsOfOmitted(definition: ToolDefinition, tool: Word[], input: JsonObject): (Effect | undefined)[] {
  return selectorsOf(definition, tool)
    .filter(({ name, choices }) => {
      const given = Object.hasOwn(input, name) ? input[name] : undefined;
      return typeof given !== 'string' || (!choices.includes(given) && !effectOfDeed(given, tool));
    })
    .map(({ fallback }) => fallback);
}

/**
 * What the arguments of a call make of it, or nothing if they tell of no change. `input` has its defaults filled in, and
 * `base` is the analyzer's finding for the definition. `own` is the part of the input that is the tool's own.
 */
export function argumentRisk(
  definition: ToolDefinition,
  base: Risk,
  input: Json,
  own: Json = input,
): ArgumentRisk | undefined {
  const tool = wordsOfValue(definition.name);
  const verbs = tool.flatMap(({ entry }) => entry.verb ?? []);
  const isFilter = tool.some(({ text }) => /^(?:filter|search)$/.test(text)) && !verbs.some(isHarm);
  const looks =
    base === 'READ' ||
    isFilter ||
    (base !== 'CONSEQUENTIAL' && (verbs[0] === 'read' || verbs[0] === 'view')) ||
    /^(?:list|search|find)$/.test(tool[0]?.text ?? '');
  const effects = [
    ...effectsOfGiven(definition, tool, looks, own),
    ...(looks ? [] : effectsOfOmitted(definition, tool, isObject(input) ? input : {})),
  ];
  const effect = effects.find(isHarm) ?? effects.find(changes);
  return effect && { risk: riskOf(effect), reason: `By its arguments, this call ${DOES[effect]}.` };
}
