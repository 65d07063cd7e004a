/** `unknown` is a missing scan, a value of the wrong type or an error. */
export type Truth = 'yes' | 'no' | 'unknown';

export function truthOf(holds: boolean): Truth {
  return holds ? 'yes' : 'no';
}

export function some<Item>(items: Item[], test: (item: Item) => Truth): Truth {
  let truth: Truth = 'no';
  for (const item of items) {
    const found = test(item);
    if (found === 'yes') return found;
    if (found === 'unknown') truth = found;
  }
  return truth;
}

export function both(a: Truth, b: Truth): Truth {
  return a === 'yes' || b === 'no' ? b : a;
}
