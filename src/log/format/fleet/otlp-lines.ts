// Finds Hatchway's records in a line of a collector's JSON file, which may hold those of other programs too.
import { z } from 'zod';
import { parseJson } from '../../../protocol/json';
import { ATTRIBUTES, RECORD_TYPES, type RecordType } from '../forwarded';

export type ReadRecord = { install: string; type: RecordType; seq: number; body: string };

const value = z.object({ stringValue: z.string().optional(), intValue: z.coerce.number().optional() }).optional();
const attributes = z.array(z.object({ key: z.string(), value })).default([]);
const logRecords = z.array(z.object({ attributes, body: value })).default([]);
const scopeLogs = z.array(z.object({ logRecords })).default([]);
const resourceLogs = z.array(z.object({ resource: z.object({ attributes }).optional(), scopeLogs })).default([]);
const lineSchema = z.object({ resourceLogs });

const named = (list: z.infer<typeof attributes> = [], name: string) => list.find(({ key }) => key === name)?.value;

/** Whether a file that begins so is a collector's. Its first line may be damaged; no line of an export begins like the others. */
export const isOtlp = (start: string) => /(?:^\s*(?:\[\s*)?\{\s*|\n\{)"resource(?:Logs|Metrics|Spans)"/.test(start);

/** A collector that was killed goes on in the line that it had not ended. Within a request, these quotes would be escaped. */
export const requestsIn = (line: string) => line.split(/\ufeff?(?=\{"resourceLogs")/).filter((part) => part.trim());

/** Nothing if the line is not OTLP's JSON, or has a record of Hatchway's that lacks its marks. */
export function recordsIn(line: string): ReadRecord[] | undefined {
  const { data } = lineSchema.safeParse(parseJson(line));
  const records: ReadRecord[] = [];
  for (const { resource, scopeLogs } of data?.resourceLogs ?? []) {
    const install = named(resource?.attributes, ATTRIBUTES.install)?.stringValue ?? '';
    for (const record of scopeLogs.flatMap((scope) => scope.logRecords)) {
      const type = RECORD_TYPES.find((each) => each === named(record.attributes, ATTRIBUTES.type)?.stringValue);
      if (!type) continue;
      const seq = type === 'event' ? (named(record.attributes, ATTRIBUTES.seq)?.intValue ?? -1) : 0;
      if (!/^[0-9a-f]{64}$/.test(install) || !Number.isSafeInteger(seq) || seq < 0) return undefined;
      records.push({ install, type, seq, body: record.body?.stringValue ?? '' });
    }
  }
  return data && records;
}
