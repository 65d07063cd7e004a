// The names by which a tool shows that it runs other operations, and by which its input says which.
import { wordsOfValue } from '../arguments/deeds';
import { wordSet, wordsIn } from '../words';

const RUNS = wordSet(
  'invoke call run exec execute dispatch dispatcher batch proxy perform delegate rpc use do multicall',
);
const RUNNABLE = wordSet(`
  tool tools action actions operation operations op ops function functions capability capabilities method command
  commands procedure skill api call calls rpc batch many multi multiple bulk parallel sequence steps name`);

/**
 * Whether a tool is named for running others and for nothing else: `invoke`, `crm_call_tool`, `executeBatch`. `log_call`,
 * `run_payroll` and `payment_execute` say more than that.
 */
export function isDispatcher(tool: string): boolean {
  const words = wordsIn(tool);
  const last = words.at(-1) ?? '';
  if (!words.some((word) => RUNS.has(word)) || !(RUNS.has(last) || RUNNABLE.has(last))) return false;
  return wordsOfValue(tool).every(
    ({ text, entry }) => RUNS.has(text) || RUNNABLE.has(text) || !(entry.verb || entry.changed || entry.created),
  );
}

/** `run_workflow` and `trigger_event` may do more than dispatch, but a tool that they are told by name is one that they run. */
export function mayRunOthers(tool: string): boolean {
  const [first = ''] = wordsIn(tool);
  return RUNS.has(first) || /^(?:trigger|fire|launch)$/.test(first);
}

/** A tool that lists calls or tells about another tool does not run it. */
export function isDescriber(tool: string): boolean {
  return /^(?:get|list|search|find|describe|explain|count)$/.test(wordsIn(tool)[0] ?? '');
}

export type FieldRole =
  /** Names an operation wherever it stands: `tool`, `operationId`, `agent_tool_name`. */
  | 'operation'
  | 'name'
  /** Names one only in a dispatcher, and only if no other field does. */
  | 'other_name'
  | 'arguments'
  /** Holds the arguments only beside a field that names an operation for certain. */
  | 'other_arguments'
  | 'list';

const ROLES: [RegExp, FieldRole][] = [
  [
    /^(?:(?:\w+_)?(?:tool|function|capability|operation|procedure)|fn|func|command|cmd|action|op|method|handler|rpc|call|skill)(?:_(?:name|id|slug|key|type))?$/,
    'operation',
  ],
  [/^name$/, 'name'],
  [/^(?:id|target|step|type|kind|task|verb|intent|slug|endpoint|route|mutation)$/, 'other_name'],
  [
    /^(?:(?:tool|function|action)_(?:input|args|arguments|params)|args|arguments|params|parameters|kwargs)(?:_json)?$/,
    'arguments',
  ],
  [/^(?:inputs?|payload|variables|data|body|options|with)$/, 'other_arguments'],
  [
    /^(?:(?:tool_)?calls|tools|functions|operations|ops|actions|commands|steps|names|requests|batch|invocations)$/,
    'list',
  ],
];

export function roleOf(field: string): FieldRole | undefined {
  const name = wordsIn(field).join('_');
  return ROLES.find(([pattern]) => pattern.test(name))?.[1];
}

/** What a dispatcher may be told beside its operations without doing anything of its own. */
export function isBookkeeping(field: string): boolean {
  return /(?:^|_)(?:id|key|jsonrpc|reason|rationale|version|label|description|comment|note)$/.test(
    wordsIn(field).join('_'),
  );
}
