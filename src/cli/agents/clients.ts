// How the common MCP clients are told of `hatchway mcp`.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { applyEdits, modify, type ParseError, parse } from 'jsonc-parser';
import { decodeText } from '../../protocol/decode-text';
import { isObject, type Json } from '../../protocol/json';
import { packagePath } from '../demo/package-path';
import { homePath } from './home';

export const CLIENTS = ['claude-code', 'codex', 'cursor'] as const;
export type ClientName = (typeof CLIENTS)[number];

/** By their whole paths, because neither a browser nor a desktop client has the shell's PATH. */
export const thisCommand = () => [process.execPath, packagePath('dist/cli/hatchway.js')];

export function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

function serverFor(agent: string) {
  const [command = '', ...args] = [...thisCommand(), 'mcp', '--agent', agent];
  return { command, args, ...(process.env.HATCHWAY_HOME && { env: { HATCHWAY_HOME: homePath() } }) };
}

function addCommand(client: Exclude<ClientName, 'cursor'>): string[] {
  const { command, args, env } = serverFor(client);
  const start =
    client === 'codex' ? ['codex', 'mcp', 'add', 'hatchway'] : ['claude', 'mcp', 'add', 'hatchway', '--scope', 'user'];
  return [...start, ...(env ? ['--env', `HATCHWAY_HOME=${env.HATCHWAY_HOME}`] : []), '--', command, ...args];
}

const cursorFile = () => join(homedir(), '.cursor', 'mcp.json');

export function clientInstructions(): string[] {
  const json = JSON.stringify({ mcpServers: { hatchway: serverFor('cursor') } }, null, 2);
  return [
    'Claude Code:',
    `  ${addCommand('claude-code').map(quoted).join(' ')}`,
    'Codex:',
    `  ${addCommand('codex').map(quoted).join(' ')}`,
    `Cursor, in ${cursorFile()}, and other clients under a name of their own:`,
    ...json.split('\n').map((line) => `  ${line}`),
  ];
}

/** A server that is there already keeps what the person has added to it, such as `--wait` or variables. */
function renewed(old: Json | undefined) {
  const server = serverFor('cursor');
  if (!isObject(old)) return server;
  const flags =
    Array.isArray(old.args) && old.args.includes('mcp') ? old.args.slice(old.args.indexOf('mcp')) : undefined;
  const env = isObject(old.env) ? { ...old.env, ...server.env } : server.env;
  return { ...old, ...server, args: flags ? [server.args[0], ...flags] : server.args, env };
}

/** The file's other servers and its comments stay. */
function addToCursor(): void {
  const file = cursorFile();
  const text = (existsSync(file) && decodeText(readFileSync(file), file).trim()) || '{}';
  const errors: ParseError[] = [];
  const content: Json = parse(text, errors, { allowTrailingComma: true });
  if (errors.length) throw new Error(`${file} is not valid JSON, so it was left as it is.`);
  const { mcpServers: servers = {} } = isObject(content) ? content : { mcpServers: null };
  if (!isObject(servers)) throw new Error(`${file} has no object "mcpServers", so it was left as it is.`);
  const edits = modify(text, ['mcpServers', 'hatchway'], renewed(servers.hatchway), {
    formattingOptions: { insertSpaces: true, tabSize: 2 },
  });
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${applyEdits(text, edits)}\n`);
}

export function addToClient(client: ClientName): void {
  if (client === 'cursor') {
    addToCursor();
    return;
  }
  const [program = '', ...args] = addCommand(client);
  // On Windows these programs are batch files, which only a shell starts.
  const shell = process.platform === 'win32';
  const run = (words: string[]) => spawnSync(program, shell ? words.map(quoted) : words, { shell, encoding: 'utf8' });
  // Claude Code refuses to add a name that it has.
  if (client === 'claude-code') run(['mcp', 'remove', 'hatchway', '--scope', 'user']);
  const { status, stderr, error } = run(args);
  if (status !== 0)
    throw new Error(
      `The host is installed, but "${program} mcp add" failed: ${error ? `${program} is not on the PATH.` : stderr.trim()}`,
    );
}
