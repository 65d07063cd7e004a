// What a call asks for: its input as the site will take it, and the operations behind a tool such as `invoke`.
import type { Json, JsonObject } from '../protocol/json';
import { LIMITS } from '../protocol/limits';
import { type Default, UNNAMED } from '../protocol/operation';
import type { RiskScan } from '../protocol/signals';
import type { Risk, ToolDefinition } from '../protocol/tool';
import { argumentRisk } from './arguments';
import { effectOfDeed } from './arguments/deeds';
import { withDefaults } from './defaults';
import { hintsOf } from './hints';
import { isDispatcher } from './operations/dispatchers';
import { operationsNamed } from './operations/named';
import { DOES, isHarm } from './risk/effects';
import { isRiskier } from './risk-order';

/** The tool that is called, or an operation that the call names. */
export type Part = {
  /** Of an operation that the page has not registered, only the name is known. */
  definition: ToolDefinition;
  isRegistered: boolean;
  given: Json | undefined;
  /** With its defaults. `undefined` where it cannot be told. */
  input: Json | undefined;
  defaults: Default[];
  /** The part of `input` that belongs to no other operation. */
  own: Json | undefined;
  /** Other names that a rule may know it by: the value of `action`, or its name without a namespace. */
  aliases: string[];
  /** It does nothing but run the operations that it names, so the risk of its definition does not count. */
  dispatches: boolean;
};

export type Call = { tool: Part; operations: Part[] };
type DefinitionOf = (name: string) => ToolDefinition | undefined;

const DEEPEST = 8;
const MOST_OPERATIONS = 1000;
/** Of all operations' arguments together, as JSON. Many names can share one set, which is then read for each. */
const MOST_CHARACTERS = 3 * LIMITS.inputBytes;

const nameOnly = (name: string): ToolDefinition => ({ name, description: '' });

/** `billing.applyNoShowFee`, `apply-no-show-fee` and `applyNoShowFee@2` may all reach `applyNoShowFee`. */
function spellingsOf(name: string): string[] {
  const last = name.replace(/(?<=.)(?:@v?|[_.:/-]v)\d[\d.]*$/i, '').replace(/.*(?:[.:/]|__)(?=.)/, '');
  const words = last.split(/[ _-]+|(?<=[a-z\d])(?=[A-Z])/);
  return [...new Set([last, words.join(''), words.join('_'), words.join('-')])];
}

export function readCall(
  definition: ToolDefinition,
  input: Json,
  definitionOf: DefinitionOf,
  prefilled?: JsonObject | null,
): Call {
  const operations: Part[] = [];
  let characters = 0;
  const work = { steps: 0 };
  const isRegistered = (name: string) => definitionOf(name) !== undefined;

  function read(definition: ToolDefinition, given: Json | undefined, depth: number): Part {
    const completed =
      given === undefined
        ? { input: undefined, defaults: [] }
        : withDefaults(definition.inputSchema, given, depth === 0 ? prefilled : undefined, work);
    const naming = operationsNamed(definition, completed.input ?? given ?? null, isRegistered);
    const isKnown = depth === 0 || isRegistered(definition.name);
    const mayOnlyDispatch = !definition.form && !hintsOf(definition).includes('consequential');
    const part: Part = {
      definition,
      isRegistered: isKnown,
      given,
      ...completed,
      own: completed.input === undefined ? undefined : naming.own,
      aliases: [...new Set([...(isKnown ? [] : spellingsOf(definition.name)), ...naming.choices])].filter(
        (alias) => alias.toLowerCase() !== definition.name.toLowerCase(),
      ),
      dispatches: naming.operations.length > 0 && naming.isPlain && mayOnlyDispatch && isDispatcher(definition.name),
    };
    if (depth > 0) operations.push(part);
    for (const { name, args } of naming.operations) {
      if (characters <= MOST_CHARACTERS) characters += JSON.stringify(args ?? null).length;
      if (depth < DEEPEST && operations.length < MOST_OPERATIONS && characters <= MOST_CHARACTERS)
        read(definitionOf(name) ?? nameOnly(name), args, depth + 1);
      else if (operations.at(-1)?.definition.name !== UNNAMED) read(nameOnly(UNNAMED), undefined, depth + 1);
    }
    return part;
  }

  return { tool: read(definition, input, 0), operations };
}

/** Each takes a run of the model. Any further name is `UNKNOWN`. */
const MOST_NAMES = 32;

/** The operations of a call that only their names can be judged by. */
export function unregisteredOperations({ operations }: Call): ToolDefinition[] {
  const names = operations.filter(({ isRegistered }) => !isRegistered).map(({ definition }) => definition.name);
  return [...new Set(names)]
    .filter((name) => name !== UNNAMED)
    .slice(0, MOST_NAMES)
    .map(nameOnly);
}

type Finding = Pick<RiskScan, 'risk' | 'confidence' | 'reason'>;

/** A name says less than a definition, so it must leave little doubt to pass as harmless. */
const SURELY_HARMLESS = 0.8;

/** The risk of an operation that the page has not registered, given what the analyzer made of its name, if anything. */
export function riskOfName(name: string, found: Finding | undefined): Finding {
  const deed = effectOfDeed(name, []);
  if (found?.risk !== 'CONSEQUENTIAL' && deed && isHarm(deed)) {
    return { risk: 'CONSEQUENTIAL', confidence: 0.8, reason: `By its name, this operation ${DOES[deed]}.` };
  }
  if (found && (found.risk === 'CONSEQUENTIAL' || (found.risk !== 'UNKNOWN' && found.confidence >= SURELY_HARMLESS)))
    return found;
  const reason =
    name === UNNAMED
      ? 'Hatchway cannot tell which operation this call runs.'
      : 'The page does not describe this operation, and its name does not tell what it does.';
  return { risk: 'UNKNOWN', confidence: 0, reason };
}

export type PartRisk<Base> = { found: Base; argumentRisk?: Risk };

/** The finding for a part: `base`, which is that for its definition, unless its arguments raise it. */
export function assessPart<Base extends Finding>({ definition, input, own }: Part, base: Base): PartRisk<Base> {
  const raise =
    input === undefined
      ? ({ risk: 'UNKNOWN', reason: 'Hatchway cannot tell what the arguments of this call are.' } as const)
      : argumentRisk(definition, base.risk, input, own);
  const found = raise && isRiskier(raise.risk, base.risk) ? { ...base, ...raise, confidence: 0.8 } : base;
  return { found, argumentRisk: raise?.risk };
}
