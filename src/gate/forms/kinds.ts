type Kinds = {
  Form: HTMLFormElement;
  Input: HTMLInputElement;
  Select: HTMLSelectElement;
  TextArea: HTMLTextAreaElement;
  Button: HTMLButtonElement;
};

/** In place of `instanceof`: an element that was adopted from another document keeps that document's prototypes. */
export function is<K extends keyof Kinds>(node: unknown, kind: K): node is Kinds[K] {
  return Object.prototype.toString.call(node) === `[object HTML${kind}Element]`;
}
