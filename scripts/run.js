// The npm scripts that must work on a fresh clone. Until `install` has run, only Node is there.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { undoLinkToClone } from './git-install.js';

const TASKS = {
  install,
  build,
  start(args) {
    build();
    run(process.execPath, ['dist/cli/hatchway.js', 'demo', ...args]);
  },
  async test(args) {
    build();
    // Found once here, so that tests running side by side never install a browser at the same time.
    const { runnerImport } = await import('vite');
    const { module } = await runnerImport('./src/cli/demo/find-browser.ts');
    process.env.CHROME_PATH = await module.findBrowser();
    runBin('vitest', ['run', ...args]);
  },
  bench(args) {
    build();
    run(process.execPath, ['tests/bench/main.js', ...args]);
  },
  prepare() {
    // npm prepares a git install twice, and marks the first time like this. One build is enough.
    if (process.env._PACOTE_NO_PREPARE_) return;
    undoLinkToClone(manifestOf('.').name);
    // Standard output is left to npm: scripts read the name of the tarball from `npm pack`.
    run(process.execPath, ['scripts/run.js', 'build'], { stdio: ['ignore', 2, 2] });
  },
  zip() {
    install();
    runBin('wxt', ['zip']);
  },
};

function build() {
  install();
  runBin('wxt', ['build']);
  runBin('vite', ['build', '--config', 'cli.config.ts']);
}

/** Every dependency is pinned, so its version tells whether the install is up to date. */
function install() {
  const wanted = Object.entries(manifestOf('.').devDependencies);
  if (wanted.every(([name, version]) => manifestOf(`node_modules/${name}`).version === version)) return;
  console.log('Installing dependencies…');
  // npm passes its own settings down, such as those of `npm install --global <git URL>` or `npm pack --dry-run`.
  const args = [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--global=false',
    '--dry-run=false',
    '--no-audit',
    '--no-fund',
  ];
  // On Windows `npm` is a batch file, which only a shell can start.
  run('npm', args, { shell: process.platform === 'win32' });
}

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  throw new Error(`Node 20.19 or later is needed, and this is ${process.versions.node}. See https://nodejs.org.`);
}

function manifestOf(folder) {
  const path = `${folder}/package.json`;
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

function runBin(name, args) {
  const folder = `node_modules/${name}`;
  run(process.execPath, [`${folder}/${manifestOf(folder).bin[name]}`, ...args]);
}

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status === null ? 1 : status);
}

async function main([task, ...args]) {
  checkNode();
  if (!Object.hasOwn(TASKS, task)) throw new Error(`The task must be one of: ${Object.keys(TASKS).join(', ')}.`);
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  await TASKS[task](args);
}

main(process.argv.slice(2)).catch((error) => {
  console.error(`hatchway: ${error.message}`);
  process.exitCode = 1;
});
