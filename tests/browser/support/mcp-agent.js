import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const PACKAGE = 'node_modules/chrome-devtools-mcp';

/** An agent that reaches the page at `url` through chrome-devtools-mcp over stdio, with the flags that the docs give. */
export async function connectMcpAgent(userDataDir, url) {
  const [port] = readFileSync(join(userDataDir, 'DevToolsActivePort'), 'utf8').split('\n');
  const { bin } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
  const flags = ['--categoryExperimentalWebmcp', '--no-usage-statistics', '--no-performance-crux'];
  const client = new Client({ name: 'hatchway-test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(PACKAGE, bin['chrome-devtools-mcp']), `--browserUrl=http://127.0.0.1:${port}`, ...flags],
      env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
      stderr: 'ignore',
    }),
  );

  async function use(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return content[0].text;
  }

  const pages = await use('list_pages');
  const pageId = Number.parseInt(
    pages.split('\n').find((line) => line.includes(url)),
    10,
  );
  return {
    pages: () => use('list_pages'),
    close: () => client.close(),
    list: async () =>
      [...(await use('list_webmcp_tools', { pageId })).matchAll(/^name="([^"]+)"/gm)].map(([, name]) => ({ name })),
    async call(toolName, input) {
      const text = await use('execute_webmcp_tool', { pageId, toolName, input: JSON.stringify(input) });
      return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)).output;
    },
  };
}
