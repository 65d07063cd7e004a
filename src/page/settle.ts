import type { Returned } from '../protocol/report';
import { bare, isObjectLike, String, stringify } from './builtins';

type ToJson = (value: unknown) => string | undefined;

function serialise(value: unknown, toJson: ToJson): Returned {
  if (typeof value === 'string') return { kind: 'text', text: value };
  if (typeof value === 'bigint' || (typeof value === 'number' && value - value !== 0)) {
    return { kind: 'text', text: String(value) };
  }
  const text = toJson(value);
  return text === undefined ? { kind: 'undefined' } : { kind: 'json', text };
}

function describe(error: unknown): Returned {
  try {
    if (!isObjectLike(error)) return { kind: 'threw', name: 'Error', message: String(error) };
    const { name = 'Error', message = stringify(error), stack } = error;
    return { kind: 'threw', name: String(name), message: String(message), stack: stack ? String(stack) : undefined };
  } catch {
    return { kind: 'threw', name: 'Error', message: '' };
  }
}

/** Runs a site's callback and reports how it ended, serialised as the browser would. */
export async function settle(
  run: () => unknown,
  report: (returned: Returned) => void,
  toJson: ToJson = stringify,
): Promise<void> {
  let returned: Returned;
  try {
    returned = serialise(await run(), toJson);
  } catch (error) {
    returned = describe(error);
  }
  report(bare(returned));
}
