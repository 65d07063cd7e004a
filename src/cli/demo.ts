import { findBrowser } from './demo/find-browser';

export async function demo(_args: string[]): Promise<number> {
  process.stdout.write(`${await findBrowser()}\n`);
  return 0;
}
