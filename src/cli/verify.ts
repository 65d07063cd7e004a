import { openGiven, parseExportArgs, verifySource } from './export-file';
import { printFleet, reviewFleet } from './fleet/review';
import { printVerification } from './verification';

export async function verify(words: string[]): Promise<number> {
  const args = parseExportArgs(words);
  const { isFleet, source } = await openGiven(args);
  if (isFleet) return printFleet(await reviewFleet(args, source), args);
  return printVerification(await verifySource(source, { key: args.keys[0] }), args);
}
