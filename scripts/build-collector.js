// Builds the OpenTelemetry Collector of examples/collector, once for each version of its manifest.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'hatchway');

const has = (program, ...args) => spawnSync(program, args).status === 0;

/** A `PATH` with Go on it. Any Go from 1.21 on fetches the toolchain that the Collector needs. */
function pathWithGo() {
  if (has('go', 'version')) return process.env.PATH;
  const folder = join(CACHE, 'go');
  if (!existsSync(join(folder, 'bin/go'))) {
    if (!has('micromamba', '--version'))
      throw new Error('Building the Collector needs Go, or micromamba to install it.');
    execFileSync('micromamba', ['create', '-y', '-p', folder, '-c', 'conda-forge', 'go-nocgo'], { stdio: 'inherit' });
  }
  return `${join(folder, 'bin')}${delimiter}${process.env.PATH}`;
}

/** Gives the program's path. */
export function buildCollector() {
  const manifest = readFileSync(new URL('../examples/collector/builder.yaml', import.meta.url), 'utf8');
  const folder = join(CACHE, `collector-${createHash('sha256').update(manifest).digest('hex').slice(0, 12)}`);
  const program = join(folder, 'build/otelcol');
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'builder.yaml'), manifest);
  const builder = `go.opentelemetry.io/collector/cmd/builder@${/otlpreceiver (\S+)/.exec(manifest)[1]}`;
  const env = { ...process.env, PATH: pathWithGo(), CGO_ENABLED: '0' };
  execFileSync('go', ['run', builder, '--config', 'builder.yaml'], { cwd: folder, env, stdio: 'inherit' });
  return program;
}
