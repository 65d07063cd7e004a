import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { evaluateRisk } from './risk';
import { evaluateRouting } from './routing';

/** Each evaluation prints its own figures, and says so if the folder lacks its data. */
const EVALUATIONS: ((folder: string) => void | Promise<void>)[] = [evaluateRisk, evaluateRouting];

const [argument] = process.argv.slice(2);
// npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
const folder = argument && resolve(process.env.INIT_CWD ?? '', argument);
if (folder && statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  for (const evaluate of EVALUATIONS) await evaluate(folder);
} else {
  console.error(`${folder ? `${folder} is not a folder.\n` : ''}Usage: npm run eval -- DIR`);
  process.exitCode = 2;
}
