import type { ToolView } from '../../protocol/panel-state';

const byName = new Intl.Collator('en', { numeric: true });
const needsAttention = (tool: ToolView) => Number(tool.signals.length > 0 || tool.change === 'material');

/** The tools that hold every word of the query, by name, with flagged and changed ones first. */
export function searchTools(tools: ToolView[], query: string): ToolView[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return tools
    .filter(({ name, title = '', description, risk }) => {
      const text = words.length > 0 ? `${name} ${title} ${description} ${risk}`.toLowerCase() : '';
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => needsAttention(b) - needsAttention(a) || byName.compare(a.name, b.name));
}
