import { parseArgs } from 'node:util';
import { cautionsFor } from '../policy/cautions';
import { describeClass, describeListing, describeRule } from '../policy/describe';
import { type Ruleset, versioned } from '../policy/ruleset';
import { checkId } from './agents/browsers';
import { readRulesetFile } from './ruleset-file';
import { counted, printLines, UsageError } from './terminal';

function summary(ruleset: Ruleset): string[] {
  const { name, mode, rules, allowlist, classes } = ruleset;
  return [
    `${name} is valid: ${mode} mode, ${counted(rules.length, 'rule')}.`,
    `Version ${versioned(ruleset).version}`,
    ...(ruleset.allow_grants ? ['  As a managed ruleset, it lets people give grants.'] : []),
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
  checkId(values.policy);
  const ruleset = await readRulesetFile(file);
  printLines(values.policy ? policyFile(ruleset, values.policy) : summary(ruleset));
  return 0;
}
