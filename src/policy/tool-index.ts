import type { Rule } from './rule';
import type { CompiledScope } from './scope';

export function isAboutTools({ scope }: Rule): boolean {
  return scope?.tools !== undefined || scope?.except_tools !== undefined;
}

/** Gives a lookup of the rules that cover a tool. Those that name their tools in full need no search. */
export function toolIndex<Entry extends { rule: Rule; scope: CompiledScope }>(entries: Entry[]) {
  const named = new Map<string, Entry[]>();
  const searched: Entry[] = [];
  for (const entry of entries) {
    const { tools = ['*'] } = entry.rule.scope ?? {};
    if (tools.some((tool) => tool.includes('*'))) searched.push(entry);
    else {
      for (const name of new Set(tools.map((tool) => tool.toLowerCase()))) {
        const others = named.get(name);
        if (others) others.push(entry);
        else named.set(name, [entry]);
      }
    }
  }
  return (lowerCased: string) =>
    searched.concat(named.get(lowerCased) ?? []).filter(({ scope }) => scope.hasTool(lowerCased));
}
