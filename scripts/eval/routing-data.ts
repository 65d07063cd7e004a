import { z } from 'zod';
import { parseJson } from '../../src/protocol/json';
import type { ToolDefinition } from '../../src/protocol/tool';
import { readDataFile } from './data-file';

const catalogSchema = z.array(
  z.object({
    name: z.string(),
    title: z.string().optional(),
    description: z.string(),
    inputSchema: z.json().optional(),
    domain: z.string().optional(),
    keywords: z.array(z.string()).default([]),
    intents: z.array(z.string()).default([]),
  }),
);
const tasksSchema = z.array(z.object({ prompt: z.string(), expected: z.string() })).min(1);

export type Task = z.infer<typeof tasksSchema>[number];
/** `plain` is the catalog as any WebMCP site would publish it; `hooked` adds the site's domains and keywords. */
export type Catalog = { plain: ToolDefinition[]; hooked: ToolDefinition[] };

export function readCatalog(folder: string, file: string): Catalog | undefined {
  const tools = read(folder, file, (text) => catalogSchema.safeParse(parseJson(text)));
  if (!tools) return undefined;
  const hooked = tools.map(({ domain, keywords, intents, ...tool }) => ({
    ...tool,
    hooks: { domain, keywords: [...keywords, ...intents] },
  }));
  return { plain: hooked.map(({ hooks: _hooks, ...tool }) => tool), hooked };
}

export function readTasks(folder: string, file: string): Task[] | undefined {
  const lines = (text: string) => text.split('\n').filter((line) => line.trim());
  return read(folder, file, (text) => tasksSchema.safeParse(lines(text).map(parseJson)));
}

function read<T>(folder: string, file: string, parse: (text: string) => z.ZodSafeParseResult<T>): T | undefined {
  const text = readDataFile(folder, file);
  if (text === undefined) return undefined;
  const parsed = parse(text);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  console.error(`  Skipped: ${file} is malformed at /${issue?.path.join('/')}. ${issue?.message}`);
  process.exitCode = 1;
  return undefined;
}
