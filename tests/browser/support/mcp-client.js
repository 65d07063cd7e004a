// The built command, with private files of its own. The benchmark uses this too.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const COMMAND = fileURLToPath(new URL('../../../dist/cli/hatchway.js', import.meta.url));

/** A made-up user, whose browser keeps its data where Chromium on Linux does. */
export function temporaryUser() {
  const home = mkdtempSync(join(tmpdir(), 'hw-'));
  const env = { HOME: home, USERPROFILE: home, HATCHWAY_HOME: join(home, '.hatchway') };
  return {
    home,
    userDataDir: join(home, '.config/chromium'),
    remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }),

    run: (...args) =>
      new Promise((resolve) =>
        execFile(process.execPath, [COMMAND, ...args], { env }, (error, stdout, stderr) =>
          resolve({ exit: error?.code ?? 0, output: stdout + stderr }),
        ),
      ),

    /** The SDK's client on `hatchway mcp`. `server` replaces the command with a client's configuration. */
    async agent(name, { flags = [], capabilities, server } = {}) {
      const client = new Client({ name: 'hatchway-test', version: '1' }, { capabilities });
      const own = { command: process.execPath, args: [COMMAND, 'mcp', '--agent', name, ...flags], env };
      await client.connect(new StdioClientTransport(server ?? own));
      async function use(tool, input = {}, options = undefined) {
        const result = await client.callTool({ name: tool, arguments: input }, undefined, options);
        return result.structuredContent ?? result.content[0].text;
      }
      return {
        name,
        client,
        use,
        call: (tab, tool, input, options) => use('call_tool', { tab, name: tool, input }, options),
        close: () => client.close(),
      };
    },
  };
}
