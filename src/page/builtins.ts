/** Built-ins as they were at `document_start`, so that a page that replaces them later does not break its tools. */

export const { apply, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { defineProperty, setPrototypeOf } = Reflect;
const { Proxy } = globalThis;
export const { parse, stringify } = JSON;
export const { AbortController, CustomEvent, DOMException, MouseEvent, Promise, String, TypeError } = globalThis;

type Method = (...args: never[]) => unknown;

function method<Self, M extends Method>(fn: M) {
  return (self: Self, ...args: Parameters<M>): ReturnType<M> => apply(fn, self, args);
}

function getter<Self extends object, Key extends keyof Self>(prototype: Self, key: Key) {
  const get = getOwnPropertyDescriptor(prototype, key)?.get as () => Self[Key];
  return (self: Self): Self[Key] => apply(get, self, []);
}

export const listen = method<EventTarget, EventTarget['addEventListener']>(EventTarget.prototype.addEventListener);
export const dispatch = method<EventTarget, EventTarget['dispatchEvent']>(EventTarget.prototype.dispatchEvent);
export const abort = method<AbortController, AbortController['abort']>(AbortController.prototype.abort);
export const sort = method<unknown[], typeof Array.prototype.sort>(Array.prototype.sort);
export const startsWith = method<string, string['startsWith']>(String.prototype.startsWith);
export const viewOf = getter(Document.prototype, 'defaultView');
export const detailOf = getter(CustomEvent.prototype, 'detail');
export const signalOf = getter(AbortController.prototype, 'signal');
export const isAborted = getter(AbortSignal.prototype, 'aborted');
export const reasonOf = getter(AbortSignal.prototype, 'reason');
export const soon = queueMicrotask.bind(globalThis);
export const later: (work: () => void, ms: number) => unknown = setTimeout.bind(globalThis);

export const anySignal = AbortSignal.any.bind(AbortSignal);

/** Calls back on a real abort: the site can neither fake that event nor stop it. Keep the result alive. */
export function onAbort(signal: AbortSignal, callback: () => void): AbortSignal {
  const follower = anySignal([signal]);
  listen(follower, 'abort', callback);
  return follower;
}

/** An object that inherits nothing, and so nothing that a page added to `Object.prototype`. */
export function bare<T extends object>(members: T): T {
  setPrototypeOf(members, null);
  return members;
}

/** In place of `Map`, whose methods a page can replace. */
export function table<T>(): Record<string | number, T | undefined> {
  return bare({});
}

export function isObjectLike(value: unknown): value is Record<string, unknown> {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/** As `stringify`, but deaf to a `toJSON` that the page has given to all arrays or objects, as Prototype.js does. */
export function plainJson(value: unknown): string | undefined {
  return stringify(value, function (this: Record<string, unknown>, key, converted) {
    const given = this[key];
    const parent = isObjectLike(given) && getPrototypeOf(given);
    return parent === Array.prototype || parent === Object.prototype ? given : converted;
  });
}

type Trap = (original: Method, self: unknown, args: unknown[]) => unknown;

/**
 * Puts `trap` in front of a method or accessor, and gives the way to undo that. The proxy keeps the original's name,
 * length and `[native code]` source, by which clients detect native support.
 */
export function intercept(owner: object, key: string, trap: Trap, side: 'get' | 'set' = 'get'): () => void {
  const original = getOwnPropertyDescriptor(owner, key);
  const part = original?.get ? side : 'value';
  if (typeof original?.[part] !== 'function') return () => {};
  const proxy = new Proxy(original[part], bare({ apply: trap }));
  defineProperty(owner, key, bare({ [part]: proxy }));
  return () => {
    // The page may have wrapped the proxy since; then it stays.
    if (getOwnPropertyDescriptor(owner, key)?.[part] === proxy)
      defineProperty(owner, key, bare({ [part]: original[part] }));
  };
}
