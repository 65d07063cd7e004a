import type { Risk } from '../protocol/tool';
import { isExactOrigin, matchesOrigin, type OriginPattern, originParts, parseOriginPattern } from './origin-pattern';
import { higher } from './risk-class';
import { classKey, type ToolClass } from './ruleset';

/** The class for exactly a tool's origin wins. Otherwise it is the riskiest of those whose pattern fits. */
export function compileClasses(classes: ToolClass[]): (origin: string, tool: string) => Risk | undefined {
  const exact = new Map<string, Risk>();
  const byTool = new Map<string, { pattern: OriginPattern; risk: Risk }[]>();
  for (const { origin, tool, risk } of classes) {
    const pattern = isExactOrigin(origin) ? undefined : parseOriginPattern(origin);
    if (!pattern) exact.set(classKey(origin, tool), risk);
    else if (byTool.has(tool)) byTool.get(tool)?.push({ pattern, risk });
    else byTool.set(tool, [{ pattern, risk }]);
  }

  function byPattern(origin: string, tool: string): Risk | undefined {
    const candidates = byTool.get(tool);
    if (!candidates) return undefined;
    const parts = originParts(origin);
    const risks = candidates.filter(({ pattern }) => matchesOrigin(pattern, parts)).map(({ risk }) => risk);
    return risks.length > 0 ? risks.reduce(higher) : undefined;
  }
  return (origin, tool) => exact.get(classKey(origin, tool)) ?? byPattern(origin, tool);
}
