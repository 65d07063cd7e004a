/** `unknown` is a missing receipt, a value of the wrong type or an error. */
export type Truth = 'yes' | 'no' | 'unknown';

export function truthOf(holds: boolean): Truth {
  return holds ? 'yes' : 'no';
}

function combine<Item>(items: Item[], test: (item: Item) => Truth, decisive: Truth, otherwise: Truth): Truth {
  let truth = otherwise;
  for (const item of items) {
    const found = test(item);
    if (found === decisive) return decisive;
    if (found === 'unknown') truth = found;
  }
  return truth;
}

export function some<Item>(items: Item[], test: (item: Item) => Truth): Truth {
  return combine(items, test, 'yes', 'no');
}

export function every<Item>(items: Item[], test: (item: Item) => Truth): Truth {
  return combine(items, test, 'no', 'yes');
}
