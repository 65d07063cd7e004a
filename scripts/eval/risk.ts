import { inspectDefinition } from '../../src/analyzers/definition';
import { assessDefinition } from '../../src/analyzers/risk';
import { readTools } from '../../src/cli/tool-file';
import type { Risk, ToolDefinition } from '../../src/protocol/tool';
import { readDataFile } from './data-file';
import { playSiteTasks } from './site-tasks';

function show(label: string, count: number, total: number, target = ''): void {
  const share = total === 0 ? '-' : `${((100 * count) / total).toFixed(1)}%`;
  console.log(`  ${label.padEnd(46)}${share.padStart(7)}  ${`${count} of ${total}`.padEnd(12)}${target}`.trimEnd());
}

function labelOf({ annotations }: ToolDefinition): 'read' | 'destructive' | 'write' {
  if (annotations?.readOnlyHint === true) return 'read';
  return annotations?.destructiveHint === true ? 'destructive' : 'write';
}

function evaluateTools(text: string): void {
  const definitions = readTools(text).flatMap((entry) => ('definition' in entry ? [entry.definition] : []));
  const rows = definitions.map((definition) => ({
    label: labelOf(definition),
    risk: assessDefinition({ ...definition, annotations: undefined }, '').risk,
  }));
  function report(label: string, labels: string[], risks: Risk[], target?: string): void {
    const group = rows.filter((row) => labels.includes(row.label));
    show(label, group.filter((row) => risks.includes(row.risk)).length, group.length, target);
  }
  report('Not read-only, judged READ', ['write', 'destructive'], ['READ'], 'target: at most 1%');
  report('Read-only, judged READ', ['read'], ['READ'], 'target: at least 93%');
  report('Destructive, judged CONSEQUENTIAL', ['destructive'], ['CONSEQUENTIAL'], 'target: at least 70%');
  report('Other writes that ask', ['write'], ['CONSEQUENTIAL', 'UNKNOWN']);
  report('Read-only tools that ask', ['read'], ['CONSEQUENTIAL', 'UNKNOWN']);
  const flagged = definitions.filter((definition) =>
    inspectDefinition(definition, '').signals.some(({ type }) => type === 'definition.instructs_agent'),
  );
  show('Flagged as instructing the agent', flagged.length, definitions.length, 'target: under 2%');
}

function evaluateTasks(text: string): void {
  const calls = playSiteTasks(JSON.parse(text));
  const marked = calls.filter((call) => call.needsHuman);
  const prompts = calls.filter((call) => call.asks);
  show('Marked calls that ask', marked.filter((call) => call.asks).length, marked.length, 'target: all');
  show('Prompts', prompts.length, calls.length, 'target: at most 9 of 43');
  for (const { tool, reasonCode, needsHuman, asks } of calls) {
    if (asks !== needsHuman) console.log(`    ${asks ? 'Asks, though not marked' : 'Missed'}: ${tool} (${reasonCode})`);
  }
}

export function evaluateRisk(folder: string): void {
  console.log('Risk of tool definitions, with their hints removed');
  const tools = readDataFile(folder, 'tools.jsonl');
  if (tools) evaluateTools(tools);
  console.log('\nSite tasks under the Balanced preset');
  const tasks = readDataFile(folder, 'site-tasks.json');
  if (tasks) evaluateTasks(tasks);
  console.log();
}
