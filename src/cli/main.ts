import { version } from '../../package.json';
import { messageOf } from '../protocol/message-of';
import { printable, UsageError } from './terminal';

type Command = {
  /** What follows `hatchway <name>`. */
  usage: string;
  summary: string;
  /** Imports its module only when run, so that no command pays for another's libraries. Gives the exit code. */
  run(args: string[]): Promise<number>;
};

const COMMANDS = new Map<string, Command>(
  Object.entries({
    connect: {
      usage: '[--client claude-code|codex|cursor] [--user-data-dir DIR] [--id EXTENSION_ID] [--remove]',
      summary:
        'Let agents reach the browser: install the native host, and set up or print the configuration of a client.',
      run: async (args) => (await import('./agents/connect')).connect(args),
    },
    mcp: {
      usage: '--agent NAME [--wait SECONDS]',
      summary:
        "Serve the browser's WebMCP tools to an MCP client on stdio. A call waits for approval for 50 seconds, or --wait.",
      run: async (args) => (await import('./agents/mcp')).mcp(args),
    },
    doctor: {
      usage: '[--endpoint URL] [--policy] [--user-data-dir DIR] [--id EXTENSION_ID]',
      summary:
        'Check the host, or a debugging endpoint. Exits 0 only if that is guarded. --policy prints how to keep debuggers out.',
      run: async (args) => (await import('./agents/doctor')).doctor(args),
    },
    classify: {
      usage: 'FILE [--json]',
      summary: 'Print the risk of each tool definition in a file of JSON or JSON Lines.',
      run: async (args) => (await import('./classify')).classify(args),
    },
    demo: {
      usage: '[--headless] [--out DIR]',
      summary: 'Open the demo shop in a browser with Hatchway loaded, or play its task headless.',
      run: async (args) => (await import('./demo')).demo(args),
    },
    rules: {
      usage: 'check FILE [--policy EXTENSION_ID]',
      summary: 'Check a ruleset and read it out in sentences, or print it as a managed-policy file for Chrome.',
      run: async (args) => (await import('./rules')).rules(args),
    },
    pack: {
      usage:
        '--key FILE --url BASE_URL --out DIR [--ruleset FILE] [--settings FILE] [--browser chrome|chromium|edge] [--extension DIR]',
      summary:
        "Sign the extension with your team's key, which is made if missing, and write the policies that install it.",
      run: async (args) => (await import('./pack/pack')).pack(args),
    },
    verify: {
      usage: 'FILE... [--key FINGERPRINT]... [--quiet-days N] [--json]',
      summary:
        "Check exported logs, a collector's JSON files, or folders of them. Exits 0 if all is intact, and 1 with what is not.",
      run: async (args) => (await import('./verify')).verify(args),
    },
    report: {
      usage: 'FILE... [--key FINGERPRINT]... [--quiet-days N] [--json]',
      summary:
        'Verify logs, and summarize their calls. Of a fleet, also say what was denied and approved, and which rules hold.',
      run: async (args) => (await import('./report')).report(args),
    },
    replay: {
      usage: 'FILE... RULESET [--as own|team] [--key FINGERPRINT]... [--json]',
      summary:
        "Verify logs, and show what a ruleset would have made of their calls: as the person's own for one export, else as the team's.",
      run: async (args) => (await import('./replay')).replay(args),
    },
  } satisfies Record<string, Command>),
);

/** Runs one command line. Bad usage exits 2 and any other error 1, each with one line and no stack. */
export async function main([name, ...args]: string[]): Promise<number> {
  try {
    return await dispatch(name, args);
  } catch (error) {
    process.stderr.write(`hatchway: ${printable(messageOf(error))}\n`);
    if (!isUsageError(error)) return 1;
    const command = COMMANDS.get(name ?? '');
    process.stderr.write(command ? `Usage: hatchway ${name} ${command.usage}\n` : 'See hatchway --help.\n');
    return 2;
  }
}

async function dispatch(name: string | undefined, args: string[]): Promise<number> {
  if (name === undefined) {
    process.stderr.write(`${overview()}\n`);
    return 2;
  }
  if (name === 'help' || isHelp(name)) return show(overview());
  if (name === '--version' || name === '-v') return show(version);
  // Only the browser runs this one, through the script that `connect` writes.
  if (name === 'host') return (await import('./agents/host')).host();
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`There is no command "${name}".`);
  if (args.some(isHelp)) return show(`Usage: hatchway ${name} ${command.usage}\n\n${command.summary}`);
  return command.run(args);
}

function overview(): string {
  const commands = [...COMMANDS].map(([name, { usage, summary }]) => `  hatchway ${name} ${usage}\n      ${summary}`);
  return [
    'Hatchway: an airlock between AI agents and WebMCP sites.',
    '',
    'Usage:',
    ...commands,
    '  hatchway --help | --version',
  ].join('\n');
}

function show(text: string): number {
  process.stdout.write(`${text}\n`);
  return 0;
}

function isHelp(arg: string): boolean {
  return arg === '--help' || arg === '-h';
}

/** Node's `parseArgs` marks its errors by code. */
function isUsageError(error: unknown): boolean {
  if (error instanceof UsageError) return true;
  return error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');
}
