import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { cautionsFor } from '../policy/cautions';
import { describeClass, describeListing, describeRule } from '../policy/describe';
import { fileErrorSentence, parseRulesetFile } from '../policy/parse-file';
import { type Ruleset, versioned } from '../policy/ruleset';
import { LIMITS } from '../protocol/limits';
import { printable, UsageError } from './terminal';

const READ_FAULTS = new Map([
  ['ENOENT', 'There is no such file.'],
  ['EISDIR', 'This is a folder, not a file.'],
  ['EACCES', 'You may not read this file.'],
]);

/** Reads one byte past the limit at most, which is enough to refuse a file of any size. */
async function readBytes(file: string): Promise<Uint8Array> {
  try {
    return await buffer(createReadStream(file, { end: LIMITS.ruleFileBytes }));
  } catch (cause) {
    const fault = cause instanceof Error && 'code' in cause && READ_FAULTS.get(String(cause.code));
    throw fault ? new Error(`${file}: ${fault}`, { cause }) : cause;
  }
}

export async function readRulesetFile(file: string): Promise<Ruleset> {
  const parsed = parseRulesetFile(await readBytes(file));
  if (!parsed.ok) throw new Error(`${file}: ${fileErrorSentence(parsed.error)}`);
  return parsed.ruleset;
}

function summary(ruleset: Ruleset): string[] {
  const { name, mode, rules, allowlist, classes } = ruleset;
  return [
    `${name} is valid: ${mode} mode, ${rules.length} ${rules.length === 1 ? 'rule' : 'rules'}.`,
    `Version ${versioned(ruleset).version}`,
    ...allowlist.map((listing) => `  allowlist: ${describeListing(listing)}`),
    ...classes.map((entry) => `  class: ${describeClass(entry)}`),
    ...rules.map((rule) => `  ${rule.id}${rule.stage ? ` (${rule.stage})` : ''}: ${describeRule(rule)}`),
    ...cautionsFor(ruleset).map((caution) => `Note: ${caution}`),
  ];
}

/** A ruleset must be escaped into one string, which is easy to get wrong by hand. */
function policyFile(ruleset: Ruleset, extensionId: string): string[] {
  const extensions = { [extensionId]: { required: true, ruleset: JSON.stringify(ruleset) } };
  return JSON.stringify({ '3rdparty': { extensions } }, null, 2).split('\n');
}

export async function rules(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { policy: { type: 'string' } } });
  const [action, file, ...rest] = positionals;
  if (action !== 'check' || file === undefined || rest.length > 0) throw new UsageError('Give "check" and one file.');
  if (values.policy !== undefined && !/^[a-p]{32}$/.test(values.policy)) {
    throw new UsageError('An extension id is 32 letters from a to p, as chrome://extensions shows it.');
  }
  const ruleset = await readRulesetFile(file);
  const lines = values.policy ? policyFile(ruleset, values.policy) : summary(ruleset);
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
  return 0;
}
