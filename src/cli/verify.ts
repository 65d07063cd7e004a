import { parseExportArgs, verifyFile } from './export-file';
import { printVerification } from './verification';

export async function verify(args: string[]): Promise<number> {
  const { path, key, json } = parseExportArgs(args);
  return printVerification(await verifyFile(path, { key }), { key, json });
}
