import type { Json } from '../../protocol/json';
import type { Risk, ToolDefinition } from '../../protocol/tool';
import { forEachText } from '../texts';
import { effectOfChoice, effectOfStatus, effectsOfOmitted, effectsOfSwitches, LONGEST_CHOICE } from './choices';
import { changes, DOES, type Effect, riskOf } from './effects';
import { readName } from './name';
import { isSelector, isWeakSelector } from './shape';
import { effectOfMethod, effectOfPath, effectOfStatement } from './statements';
import { wordsOf } from './words';

/** A reason for a higher risk. It never quotes an argument. */
export type Raise = { risk: Risk; reason: string };
export type Lookup = (name: string) => Risk | undefined;

const TOOL_FIELD =
  /^(?:tool|function|fn|capability|command|cmd|action|operation|op|method|handler|procedure|call|skill)[_-]?(?:name|id)?s?$/i;
/** These name a tool only in the input of a tool that is itself named like a dispatcher. */
const NAME_FIELD = /^(?:name|id|target|step)s?$/i;
const DISPATCHER =
  /invoke|call|run|exec|dispatch|batch|proxy|tool|action|command|perform|delegate|route|(?:^|_)(?:use|do)(?:_|$)/i;
/** A tool that tells about another one does not run it. */
const DESCRIBER =
  /^(?:get|list|search|find|describe|explain).{0,40}(?:schema|docs?|help|info|details|definition|description)s?$|^describe/i;
const CODE_FIELD = /sql|query|queries|statement|mutation|graphql|gql|command|script|code|document|^q$|^$/i;
const ADDRESS_FIELD = /^(?:url|uri|path|endpoint|route|resource)$/i;
const STATUS_FIELD = /^(?:new_?)?(?:status|state)$/i;

/** The distinct strings of the input, by the name of their field. */
function stringsByField(input: Json): Map<string, Set<string>> {
  const fields = new Map<string, Set<string>>();
  forEachText(input, (text, { key }, role) => {
    if (role === 'string') fields.set(key, (fields.get(key) ?? new Set<string>()).add(text));
  });
  return fields;
}

function effectOfSelection(field: string, choice: string, toolName: string, reads: boolean): Effect | undefined {
  const method = /method|verb/i.test(field) ? effectOfMethod(choice) : undefined;
  const isFilter = reads && isWeakSelector(field) && wordsOf(choice, 'name')[0]?.entry.alsoNoun !== false;
  return method ?? (isFilter ? undefined : effectOfChoice(choice, toolName));
}

function effectsOf(
  definition: ToolDefinition,
  reads: boolean,
  fields: Map<string, Set<string>>,
): Set<Effect | undefined> {
  const effects = new Set<Effect | undefined>();
  const sendsChange = [...fields].some(
    ([field, texts]) => /method|verb/i.test(field) && [...texts].some(effectOfMethod),
  );
  for (const [field, texts] of fields) {
    const [selects, holdsCode] = [isSelector(field), CODE_FIELD.test(field)];
    for (const text of texts) {
      const choice = text.trim().slice(0, LONGEST_CHOICE);
      if (selects) effects.add(effectOfSelection(field, choice, definition.name, reads));
      if (holdsCode) effects.add(effectOfStatement(text));
      if (sendsChange && ADDRESS_FIELD.test(field)) effects.add(effectOfPath(text));
      if (!reads && STATUS_FIELD.test(field)) effects.add(effectOfStatus(choice));
    }
  }
  return effects;
}

/** The fields of an input that may name another tool to run. */
function toolFields(toolName: string, fields: Map<string, Set<string>>): [string, Set<string>][] {
  if (DESCRIBER.test(toolName)) return [];
  return [...fields].filter(
    ([field]) => TOOL_FIELD.test(field) || (NAME_FIELD.test(field) && DISPATCHER.test(toolName)),
  );
}

/** Whether the risk of a call may depend on that of the document's other tools. */
export function mayHandOver(definition: ToolDefinition, input: Json): boolean {
  return toolFields(definition.name, stringsByField(input)).length > 0;
}

/** The risks of the tools that the input names. One that the document does not list is judged by its name. */
function dispatchedRisks(toolName: string, fields: Map<string, Set<string>>, lookup: Lookup): Set<Risk | undefined> {
  const risks = new Set<Risk | undefined>();
  for (const [field, texts] of toolFields(toolName, fields)) {
    for (const text of texts) {
      const isIdentifier = /^[a-z]{1,40}[_A-Z.-][\w.-]{1,128}$/.test(text);
      const named = isIdentifier && !isSelector(field) ? readName(text).likely : undefined;
      risks.add(lookup(text.trim()) ?? (named && riskOf(named.effect)));
    }
  }
  return risks;
}

/** Each way in which the arguments of a call may make it graver than its tool, whose risk is `base`. */
export function raisesOf(definition: ToolDefinition, base: Risk, input: Json, lookup: Lookup): Raise[] {
  const reads = base === 'READ';
  const fields = stringsByField(input);
  const omitted = reads ? [] : effectsOfOmitted(definition, input);
  const raises: Raise[] = [];
  for (const effect of new Set([
    ...effectsOf(definition, reads, fields),
    ...effectsOfSwitches(input, reads),
    ...omitted,
  ])) {
    if (effect && changes(effect))
      raises.push({ risk: riskOf(effect), reason: `By its arguments, this call ${DOES[effect]}.` });
  }
  for (const risk of dispatchedRisks(definition.name, fields, lookup)) {
    if (risk) raises.push({ risk, reason: `This call hands over to another tool, which is classed ${risk}.` });
  }
  return raises;
}
