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
    verify: {
      usage: 'FILE [--key FINGERPRINT] [--json]',
      summary: 'Check an exported log. Exits 0 if it is intact, and 1 with the first event that is not.',
      run: async (args) => (await import('./verify')).verify(args),
    },
    report: {
      usage: 'FILE [--key FINGERPRINT] [--json]',
      summary: 'Verify an exported log, and summarize its calls.',
      run: async (args) => (await import('./report')).report(args),
    },
    replay: {
      usage: 'EXPORT RULESET [--key FINGERPRINT] [--json]',
      summary: 'Verify an exported log, and show what a ruleset would have made of its calls.',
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
