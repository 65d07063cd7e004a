import { z } from 'zod';
import { CarriedData } from '../../src/analyzers/carried';
import { definitionDigest, inspectDefinition } from '../../src/analyzers/definition';
import { inspectInput } from '../../src/analyzers/input';
import { materialChanges, type Profile, profileOf } from '../../src/analyzers/pin';
import { assessCall, assessDefinition } from '../../src/analyzers/risk';
import { schemaChecker } from '../../src/analyzers/schema';
import { toolEntry } from '../../src/cli/tool-file';
import { evaluate } from '../../src/policy/evaluate';
import { compilePolicy } from '../../src/policy/policy';
import { preset } from '../../src/policy/presets';
import type { Json } from '../../src/protocol/json';
import type { Receipt } from '../../src/protocol/signals';

const tasksSchema = z.array(
  z.object({
    site: z.string(),
    pages: z.array(z.object({ path: z.string(), tools: z.array(z.json()) })),
    calls: z.array(z.object({ path: z.string(), tool: z.string(), input: z.json(), needsHuman: z.boolean() })),
  }),
);
type Task = z.infer<typeof tasksSchema>[number];
type Played = { tool: string; needsHuman: boolean; asks: boolean; reasonCode: string };

function analyzed(value: Json) {
  const entry = toolEntry(value);
  if ('problem' in entry) throw new Error(`A tool in site-tasks.json cannot be read. ${entry.problem}`);
  const { definition } = entry;
  const digest = definitionDigest(definition);
  const [base, receipt] = [assessDefinition(definition, digest), inspectDefinition(definition, digest)];
  return { definition, base, receipt, profile: profileOf(definition, base.risk, receipt) };
}

/** The data holds no results, so no call can follow a flagged one. */
function stateReceipt(changed: boolean): Receipt {
  const signals = changed ? [{ type: 'definition.changed' as const, confidence: 1 }] : [];
  return { analyzer: 'state', version: 1, digest: '', covers: ['definition.changed', 'tab.flagged_result'], signals };
}

function play({ site, pages, calls }: Task): Played[] {
  const policy = compilePolicy({ own: { version: 'balanced', ruleset: preset('balanced') } });
  const origin = `https://${site}.example`;
  const catalogs = pages.map(({ path, tools }) => ({ path, tools: tools.map(analyzed) }));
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
    const { definition, base, receipt, profile } = called;
    const changed = materialChanges(pins.get(tool) ?? profile, profile).length > 0;
    pins.set(tool, profile);
    const { verdict, reasonCode } = evaluate(policy, {
      place: { origin, topOrigin: origin, frame: 'top' },
      tool,
      input,
      definitionRisk: base.risk,
      risk: assessCall(definition, base, input, (name) => find(name)?.base.risk).risk,
      receipts: [
        receipt,
        inspectInput(input, origin, ''),
        schemaChecker(definition.inputSchema)(input, ''),
        new CarriedData('').inspect(site, input, '', 0),
        stateReceipt(changed),
      ],
      recentCalls: () => 0,
    });
    return { tool, needsHuman, asks: verdict === 'ask', reasonCode };
  });
}

/** Plays each recorded call through the analyzers and the evaluator, with pins kept from page to page. */
export function playSiteTasks(tasks: unknown): Played[] {
  return tasksSchema.parse(tasks).flatMap(play);
}
