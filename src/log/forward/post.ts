// One request to a collector, and what the OTLP specification makes of its answer.
import type { Collector, ForwardingFault } from '../../protocol/forwarding';
import { isObject, parseJson, valueAt } from '../../protocol/json';
import type { Bytes } from '../format/bytes';

export type Posted =
  /** The `rejected` ones must not be sent again. */
  | { is: 'taken'; rejected: number }
  | { is: 'too_large' }
  | { is: 'failed'; fault: ForwardingFault; retryAfterMs?: number };

/** The browser stops a worker whose request has had no answer for 30 seconds. */
const TIMEOUT_MS = 20_000;
const LARGEST_ANSWER = 4 * 1024 * 1024;
const RETRYABLE = [429, 502, 503, 504];

function retryAfterOf({ headers }: Response, now: number): number | undefined {
  const text = headers.get('Retry-After')?.trim() ?? '';
  const ms = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - now;
  return ms >= 0 ? ms : undefined;
}

/** Nothing if it is too large. */
async function textOf({ body }: Response): Promise<string | undefined> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    text += part.value;
    if (text.length > LARGEST_ANSWER) return void reader?.cancel();
  }
  return text;
}

async function outcomeOf(response: Response, now: number): Promise<Posted> {
  const { status } = response;
  if (!response.ok) {
    await response.body?.cancel();
    if (status === 413) return { is: 'too_large' };
    if (response.type === 'opaqueredirect') return { is: 'failed', fault: { cause: 'no_collector' } };
    const cause = RETRYABLE.includes(status) ? 'busy' : 'refused';
    return { is: 'failed', fault: { cause, status }, retryAfterMs: retryAfterOf(response, now) };
  }
  const text = await textOf(response);
  const answer = text === undefined ? null : (parseJson(text.trim() || '{}') ?? null);
  // A sign-in page, or any other site, also answers 200.
  if (!isObject(answer) || Object.keys(answer).some((key) => !/^partial_?success$/i.test(key)))
    return { is: 'failed', fault: { cause: 'no_collector' } };
  const rejected = Number(valueAt(answer, '/partialSuccess/rejectedLogRecords'));
  return { is: 'taken', rejected: Number.isSafeInteger(rejected) && rejected > 0 ? rejected : 0 };
}

/** A redirect is not followed, since it would take the log and the credential to a place that nobody has set up. */
export async function post({ url, headers }: Collector, body: Bytes, now: () => number): Promise<Posted> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: [...headers, ['Content-Type', 'application/json']],
      body,
      credentials: 'omit',
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return await outcomeOf(response, now());
  } catch {
    return { is: 'failed', fault: { cause: 'unreachable' } };
  }
}
