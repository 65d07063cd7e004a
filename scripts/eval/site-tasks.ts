import { z } from 'zod';
import { readCall } from '../../src/analyzers/call';
import { CarriedData } from '../../src/analyzers/carried';
import { definitionDigest, inspectDefinition } from '../../src/analyzers/definition';
import { inspectInput } from '../../src/analyzers/input';
import { materialChanges, type Profile, profileOf } from '../../src/analyzers/pin';
import type { RiskAnalyzer } from '../../src/analyzers/risk-analyzer';
import { schemaChecker } from '../../src/analyzers/schema';
import { toolEntry } from '../../src/cli/tool-file';
import { factsOfCall } from '../../src/policy/call-facts';
import { evaluate } from '../../src/policy/evaluate';
import { compilePolicy } from '../../src/policy/policy';
import { preset } from '../../src/policy/presets';
import type { Json } from '../../src/protocol/json';
import type { Scan } from '../../src/protocol/signals';

const tasksSchema = z.array(
  z.object({
    site: z.string(),
    pages: z.array(z.object({ path: z.string(), tools: z.array(z.json()) })),
    calls: z.array(z.object({ path: z.string(), tool: z.string(), input: z.json(), needsHuman: z.boolean() })),
  }),
);
type Task = z.infer<typeof tasksSchema>[number];
type Played = { tool: string; needsHuman: boolean; asks: boolean; reasonCode: string };

async function analyzed(value: Json, analyze: RiskAnalyzer) {
  const entry = toolEntry(value);
  if ('problem' in entry) throw new Error(`A tool in site-tasks.json cannot be read. ${entry.problem}`);
  const { definition } = entry;
  const digest = definitionDigest(definition);
  const [base, scan] = [await analyze(definition, digest), inspectDefinition(definition, digest)];
  return { definition, base, scan, profile: profileOf(definition, base, scan) };
}

/** The data holds no results, so no call can follow a flagged one. */
function stateScan(changed: boolean): Scan {
  const signals = changed ? [{ type: 'definition.changed' as const, confidence: 1 }] : [];
  return { analyzer: 'state', version: 1, digest: '', covers: ['definition.changed', 'tab.flagged_result'], signals };
}

async function play({ site, pages, calls }: Task, analyze: RiskAnalyzer): Promise<Played[]> {
  const policy = compilePolicy({ own: { version: 'balanced', ruleset: preset('balanced') } });
  const origin = `https://${site}.example`;
  const catalogs = await Promise.all(
    pages.map(async ({ path, tools }) => ({
      path,
      tools: await Promise.all(tools.map((tool) => analyzed(tool, analyze))),
    })),
  );
  const pins = new Map<string, Profile>();
  let current = 0;
  return calls.map(({ path, tool, input, needsHuman }) => {
    const offers = (page: (typeof catalogs)[number]) =>
      page.path === path && page.tools.some(({ definition }) => definition.name === tool);
    const ahead = catalogs.findIndex((page, at) => at >= current && offers(page));
    current = ahead < 0 ? catalogs.findIndex(offers) : ahead;
    const find = (name: string) => catalogs[current]?.tools.find(({ definition }) => definition.name === name);
    const called = find(tool);
    if (!called) throw new Error(`No page at ${path} offers ${tool}.`);
    // A tool is pinned when first seen, and pinned anew when the person approves a call of its changed form.
    for (const { definition, profile } of catalogs.slice(0, current + 1).flatMap((page) => page.tools)) {
      if (!pins.has(definition.name)) pins.set(definition.name, profile);
    }
    const { definition, base, scan, profile } = called;
    const changed = materialChanges(pins.get(tool) ?? profile, profile).length > 0;
    pins.set(tool, profile);
    const call = readCall(definition, input, (name) => find(name)?.definition);
    const { facts } = factsOfCall(call, {
      risk: base,
      scans: [
        scan,
        inspectInput(input, origin, '', call.tool),
        schemaChecker(definition.inputSchema)(input, ''),
        new CarriedData('').inspect(site, input, '', 0),
        stateScan(changed),
      ],
      riskOf: (name) => find(name)?.base,
      scansOf: () => [],
    });
    const place = { origin, topOrigin: origin, frame: 'top' } as const;
    const { verdict, reasonCode } = evaluate(policy, { ...facts, place, recentCalls: () => 0 });
    return { tool, needsHuman, asks: verdict === 'ask', reasonCode };
  });
}

/** Plays each recorded call through the analyzers and the evaluator, with pins kept from page to page. */
export async function playSiteTasks(tasks: unknown, analyze: RiskAnalyzer): Promise<Played[]> {
  return (await Promise.all(tasksSchema.parse(tasks).map((task) => play(task, analyze)))).flat();
}
