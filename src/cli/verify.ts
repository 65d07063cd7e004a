import { parseExportArgs, printLines, verdictLines, verifyFile } from './export-file';

export async function verify(args: string[]): Promise<number> {
  const { path, key, json } = parseExportArgs(args);
  const verification = await verifyFile(path, { key });
  printLines(json ? [JSON.stringify(verification)] : verdictLines(verification, key !== undefined));
  return verification.intact ? 0 : 1;
}
