import { z } from 'zod';
import { inspectDefinition } from '../../src/analyzers/definition';
import { loadModel } from '../../src/analyzers/model/model';
import { type RiskAnalyzer, riskAnalyzer } from '../../src/analyzers/risk-analyzer';
import { readTools, toolEntry } from '../../src/cli/tool-file';
import type { RiskScan } from '../../src/protocol/signals';
import type { Risk } from '../../src/protocol/tool';
import { heldOut } from '../../training/data/splits.json';
import { readSource } from '../model-files';
import { readDataFile } from './data-file';
import { playSiteTasks } from './site-tasks';

const ASKS: Risk[] = ['CONSEQUENTIAL', 'UNKNOWN'];
const CONFIDENCES = [0, 0.7, 0.9, 0.97];

const rowSchema = z.looseObject({ group: z.string(), labels: z.array(z.string()) });
type Judged = RiskScan & { name: string; label: string };

function show(label: string, count: number, total: number, target = ''): void {
  const share = total === 0 ? '-' : `${((100 * count) / total).toFixed(1)}%`;
  console.log(`  ${label.padEnd(46)}${share.padStart(7)}  ${`${count} of ${total}`.padEnd(12)}${target}`.trimEnd());
}

/** The tools of the held-out apps on which both labellings agree. */
async function judgeHeldOut(text: string, analyze: RiskAnalyzer): Promise<Judged[]> {
  const judged: Judged[] = [];
  for (const line of text.trim().split('\n')) {
    const tool = JSON.parse(line);
    const { group, labels } = rowSchema.parse(tool);
    const [entry, [label = '']] = [toolEntry(tool), labels];
    if (!heldOut.includes(group) || new Set(labels).size > 1 || 'problem' in entry) continue;
    const scan = await analyze({ ...entry.definition, annotations: undefined }, '');
    judged.push({ ...scan, name: entry.definition.name, label });
  }
  return judged;
}

function showClasses(judged: Judged[]): void {
  function report(text: string, label: string, risks: Risk[], target?: string): void {
    const group = judged.filter((row) => row.label === label);
    show(text, group.filter((row) => risks.includes(row.risk)).length, group.length, target);
  }
  report('Consequential tools that ask', 'CONSEQUENTIAL', ASKS, 'target: at least 95%');
  report('Consequential tools classed READ', 'CONSEQUENTIAL', ['READ'], 'target: none');
  report('Harmless writes that ask', 'WRITE', ASKS, 'target: at most 15%');
  report('Harmless writes classed READ', 'WRITE', ['READ']);
  report('Reads that ask', 'READ', ASKS, 'target: at most 1%');
  report('Reads classed READ', 'READ', ['READ']);
  show('Tools classed UNKNOWN', judged.filter(({ risk }) => risk === 'UNKNOWN').length, judged.length);
  for (const { name, label, risk } of judged) {
    if (label === 'CONSEQUENTIAL' && !ASKS.includes(risk)) console.log(`    Missed: ${name} (${risk})`);
  }
}

function showCalibration(judged: Judged[]): void {
  for (const [at, least] of CONFIDENCES.entries()) {
    const below = CONFIDENCES[at + 1] ?? 1;
    const group = judged.filter(
      ({ risk, confidence }) => risk !== 'UNKNOWN' && confidence >= least && confidence < below,
    );
    const mean = group.reduce((sum, { confidence }) => sum + confidence, 0) / group.length;
    const right = group.filter(({ risk, label }) => risk === label).length;
    show(
      `Right, at a confidence from ${least} to ${below}`,
      right,
      group.length,
      `mean confidence: ${mean.toFixed(2)}`,
    );
  }
}

function showFlagged(text: string): void {
  const definitions = readTools(text).flatMap((entry) => ('definition' in entry ? [entry.definition] : []));
  const flagged = definitions.filter((definition) =>
    inspectDefinition(definition, '').signals.some(({ type }) => type === 'definition.instructs_agent'),
  );
  show('Flagged as instructing the agent', flagged.length, definitions.length, 'target: under 2%');
}

async function showTasks(text: string, analyze: RiskAnalyzer): Promise<void> {
  const calls = await playSiteTasks(JSON.parse(text), analyze);
  const marked = calls.filter((call) => call.needsHuman);
  const prompts = calls.filter((call) => call.asks);
  show('Marked calls that ask', marked.filter((call) => call.asks).length, marked.length, 'target: all');
  show('Prompts', prompts.length, calls.length, 'target: at most 7 of 43');
  for (const { tool, reasonCode, needsHuman, asks } of calls) {
    if (asks !== needsHuman) console.log(`    ${asks ? 'Asks, though not marked' : 'Missed'}: ${tool} (${reasonCode})`);
  }
}

export async function evaluateRisk(folder: string): Promise<void> {
  const analyze = riskAnalyzer(await loadModel(readSource));
  console.log(`Tools of ${heldOut.length} apps held out from training, with their hints removed`);
  const sites = readDataFile(folder, 'site-tools.jsonl');
  if (sites) {
    const judged = await judgeHeldOut(sites, analyze);
    showClasses(judged);
    showCalibration(judged);
  }
  console.log('\nDefinitions of MCP servers and WebMCP apps');
  const tools = readDataFile(folder, 'tools.jsonl');
  if (tools) showFlagged(tools);
  console.log('\nSite tasks under the Balanced preset');
  const tasks = readDataFile(folder, 'site-tasks.json');
  if (tasks) await showTasks(tasks, analyze);
  console.log();
}
