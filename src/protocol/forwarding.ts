// Where the log is forwarded to, and how that is going.
import * as z from 'zod/mini';

export const LOOPBACK = /^(?:localhost|.+\.localhost|127(?:\.\d+){3}|\[::1\])$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]+$/;
/** The browser sets these itself, or the format of a request depends on them. */
const RESERVED_HEADER = /^(?:content-.*|host|cookie|origin|referer|connection|transfer-encoding|sec-.*|proxy-.*)$/i;

/** As a person or an admin writes it. */
export const collectorFormSchema = z.object({
  address: z.string().check(z.maxLength(2000)),
  headers: z.string().check(z.maxLength(16_000)),
  inputs: z.boolean(),
  results: z.boolean(),
});
export type CollectorForm = z.infer<typeof collectorFormSchema>;

export type Collector = { url: string; headers: [name: string, value: string][]; inputs: boolean; results: boolean };

/** An admin's names for a browser, which exports and forwarded records carry. */
export type Labels = { device?: string; person?: string };

export type ForwardingFault = { cause: 'unreachable' | 'busy' | 'refused' | 'no_collector'; status?: number };

/** Without the headers' values and the address's path, either of which may hold a credential. */
export type ForwardingView = Pick<Collector, 'inputs' | 'results'> & {
  origin: string;
  isManaged: boolean;
  /** The seq up to which the collector has the log. */
  sent: number;
  sentAt?: number;
  /** How many records the collector has said that it threw away. */
  rejected: number;
  fault?: ForwardingFault & { retryAt: number };
};

/** `Name: value`, or OpenTelemetry's own `a=1,b=x%20y`. */
function headersIn(line: string): [string, string][] {
  const isList = /^[^:]*=/.test(line);
  return (isList ? line.split(/,(?=\s*[\w-]+=[^=])/) : [line]).map((header) => {
    const [, name = '', value = ''] = /^([^:=]*)[:=](.*)$/.exec(header.trim()) ?? [];
    const decoded = value.replace(/%[2-7][\da-f]/gi, decodeURIComponent);
    return [name.trim(), (isList ? decoded : value).trim()];
  });
}

/** Gives a sentence if the form is invalid. That quotes nothing of it, since it is logged. */
export function collectorOf({ address, headers, inputs, results }: CollectorForm): Collector | string {
  if (!URL.canParse(address.trim())) return 'The collector must be an address such as https://otel.example.com:4318.';
  const url = new URL(address.trim());
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && LOOPBACK.test(url.hostname)))
    return "The collector's address must begin with https://, unless it is on this computer.";
  if (url.username || url.password) return "Put the collector's credential in a header, and not in its address.";
  const path = url.pathname.replace(/\/+$/, '');
  url.pathname = path.endsWith('/v1/logs') ? path : `${path}/v1/logs`;
  url.hash = '';
  const pairs = headers
    .split('\n')
    .filter((line) => line.trim())
    .flatMap(headersIn);
  const wrong = pairs.findIndex(([name, value]) => !HEADER_NAME.test(name) || !HEADER_VALUE.test(value));
  if (wrong >= 0) return `Header ${wrong + 1} of the collector is not of the form "Name: value", in ASCII.`;
  const reserved = pairs.findIndex(([name]) => RESERVED_HEADER.test(name));
  if (reserved >= 0) return `Header ${reserved + 1} of the collector is one that cannot be set.`;
  return { url: url.href, headers: pairs, inputs, results };
}
