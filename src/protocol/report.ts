/** How a site's callback ended, already in the text that the browser would hand to the agent. */
export type Returned =
  | { kind: 'json' | 'text'; text: string }
  | { kind: 'undefined' }
  | { kind: 'threw'; name: string; message: string; stack?: string };

/** The callback's value again, for callers that want it unserialised. */
export function returnedValue(returned: Exclude<Returned, { kind: 'threw' }>): unknown {
  if (returned.kind === 'undefined') return undefined;
  return returned.kind === 'json' ? JSON.parse(returned.text) : returned.text;
}

/** The error that a callback threw, made again in another world. */
export function thrownError({ name, message, stack }: Extract<Returned, { kind: 'threw' }>): Error {
  return Object.assign(new Error(message), { name }, stack && { stack });
}
