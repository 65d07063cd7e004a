import { isSameAgent } from '../protocol/agents';
import type { Frame, Place } from '../protocol/tool';
import { globMatcher } from './glob';
import { matchesOrigin, type OriginParts, originParts, parseOriginPattern } from './origin-pattern';
import type { Scope } from './rule';

export type PlaceParts = { origin: OriginParts; top: OriginParts; frame: Frame; agent?: string };

export type CompiledScope = {
  hasOrigin(origin: OriginParts): boolean;
  /** A rule about a site also covers the frames that the site embeds, or a frame would be a way round it. */
  hasPlace(place: PlaceParts): boolean;
  hasTool(lowerCased: string): boolean;
  exceptsTool(lowerCased: string): boolean;
};

export function placeParts({ origin, topOrigin, frame, agent }: Place): PlaceParts {
  return { origin: originParts(origin), top: originParts(topOrigin), frame, agent };
}

export function anyOrigin(texts: string[] | undefined, otherwise: boolean): (origin: OriginParts) => boolean {
  if (!texts) return () => otherwise;
  const patterns = texts.flatMap((text) => parseOriginPattern(text) ?? []);
  return (origin) => patterns.some((pattern) => matchesOrigin(pattern, origin));
}

function anyTool(globs: string[] | undefined, otherwise: boolean): (lowerCased: string) => boolean {
  if (!globs) return () => otherwise;
  const matchers = globs.map(globMatcher);
  return (tool) => matchers.some((matches) => matches(tool));
}

export function compileScope(scope: Scope = {}): CompiledScope {
  const [origins, exceptOrigins] = [anyOrigin(scope.origins, true), anyOrigin(scope.except_origins, false)];
  const [tools, exceptTools] = [anyTool(scope.tools, true), anyTool(scope.except_tools, false)];
  const hasOrigin = (origin: OriginParts) => origins(origin) && !exceptOrigins(origin);
  const hasAgent = (agent?: string) => {
    const names = (name: string) => isSameAgent(name, agent);
    return (scope.agents?.some(names) ?? true) && !scope.except_agents?.some(names);
  };
  return {
    hasOrigin,
    hasPlace: ({ origin, top, frame, agent }) =>
      (scope.frames?.includes(frame) ?? true) && hasAgent(agent) && (hasOrigin(origin) || hasOrigin(top)),
    hasTool: (tool) => tools(tool) && !exceptTools(tool),
    exceptsTool: exceptTools,
  };
}
