const PLAIN = /^[ !#-[\]-~]*$/;

const quoted = (text: string) => (PLAIN.test(text) ? `"${text}"` : JSON.stringify(text.toWellFormed()));
const isAbsent = (value: unknown) => value === undefined || typeof value === 'function';

/** A list or object that is being written. `keys` is absent for a list. */
type Open = { values: unknown[]; keys?: string[]; written: number };

function membersOf(object: object): Open {
  // Repairing a key can change its place, or make it the same as another.
  const members = Object.keys(object).every((key) => key.isWellFormed())
    ? (object as Record<string, unknown>)
    : Object.fromEntries(
        Object.entries(object).flatMap(([key, value]) => (isAbsent(value) ? [] : [[key.toWellFormed(), value]])),
      );
  const keys = Object.keys(members)
    .filter((key) => !isAbsent(members[key]))
    .sort();
  return { values: keys.map((key) => members[key]), keys, written: 0 };
}

/**
 * RFC 8785 text of plain data. Lone surrogates, which a page can send, become U+FFFD, and a number that JSON cannot
 * spell becomes `null`. Libraries throw on both, and recurse, while a result may nest deeper than the call stack.
 * The verifier does use a library, so each checks the other.
 */
export function canonical(root: unknown): string {
  const stack: Open[] = [];
  let text = '';

  function write(value: unknown): void {
    if (typeof value === 'string') text += quoted(value);
    else if (typeof value !== 'object' || value === null) text += JSON.stringify(value) ?? 'null';
    else {
      text += Array.isArray(value) ? '[' : '{';
      stack.push(Array.isArray(value) ? { values: value, written: 0 } : membersOf(value));
    }
  }

  write(root);
  for (let open = stack.at(-1); open; open = stack.at(-1)) {
    const { values, keys } = open;
    const index = open.written++;
    if (index === values.length) {
      text += keys ? '}' : ']';
      stack.pop();
      continue;
    }
    if (index) text += ',';
    if (keys) text += `${quoted(keys[index] ?? '')}:`;
    write(values[index]);
  }
  return text;
}

/** A copy that RFC 8785 accepts: lone surrogates become U+FFFD, and what JSON cannot spell is dropped. */
export function wellFormed<T>(value: T): T {
  const text = JSON.stringify(value);
  // JSON.stringify writes a surrogate as an escape only if it stands alone.
  const repair = () => text.replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (hit) => (hit === '\\\\' ? hit : '\ufffd'));
  return JSON.parse(text.includes('\\ud') ? repair() : text);
}
