/** Ways to offer tools that the wrapper does not cover. They cannot be guarded, so they are found and reported. */

import { getOwnPropertyDescriptor, getPrototypeOf, intercept, ownKeys } from './builtins';
import {
  type Context,
  findContexts,
  isContext,
  type Members,
  PROPERTY,
  PROVIDE,
  REGISTER,
  registerOwner,
} from './model-context';

/** Only members with such a name are read: others lay the page out, or fetch its cookies. */
const LIKELY_NAME = /tool|agent|mcp|model|context|action|capab/i;
/** `window` is full of the site's own registries, so only names that WebMCP has had are read there. */
const GLOBAL_NAMES = ['agent', PROPERTY];
const OFFERING_METHODS = [REGISTER, PROVIDE, 'addTool', 'register'];
/** A method that is named for tools, unless it only lists, calls, awaits or removes them. */
const UNKNOWN_METHOD = /^(?!on|get|list|execute|call|wait|unregister|remove|clear|registerTool$).*tool/i;

/** Tries it, because a frozen object, a proxy and a getter that makes a new object each defeat a wrapper in silence. */
export function canWrap(context: Context, readAgain: () => unknown): boolean {
  try {
    const before = context[REGISTER];
    const owner = registerOwner(context);
    const restore = intercept(owner, REGISTER, () => {});
    const placed = getOwnPropertyDescriptor(owner, REGISTER)?.value;
    const isInPlace = placed && placed !== before && context[REGISTER] === placed;
    restore();
    return isInPlace && readAgain() === context;
  } catch {
    return false;
  }
}

const keysOf = (owner: object | null): PropertyKey[] =>
  owner ? [...ownKeys(owner), ...keysOf(getPrototypeOf(owner))] : [];

function members(keys: PropertyKey[], pattern: RegExp, passes: (key: string) => unknown): string[] {
  return [...new Set(keys)].filter((key): key is string => {
    try {
      return typeof key === 'string' && pattern.test(key) && !!passes(key);
    } catch {
      return false;
    }
  });
}

const isFunction = (value: unknown) => typeof value === 'function';

/**
 * The paths of objects that take tools, other than those of `findContexts`. `isShim` calls the object, so it is asked
 * only about one that is named as WebMCP is.
 */
export function otherContexts(isShim: (context: Context, path: string) => boolean): string[] {
  const { base, native, shadow } = findContexts();
  const search = (path: string, owner: object, keys = keysOf(owner)) =>
    members(keys, LIKELY_NAME, (key) => {
      const isSecondName = base && key === PROPERTY;
      // A polyfill keeps its old name behind a getter, which warns in the site's console when it is read.
      if (isSecondName && !native && owner === navigator && getOwnPropertyDescriptor(owner, key)?.get) return false;
      const value = (owner as Members)[key] as Members | undefined;
      if (!value || [base, shadow].includes(value as never)) return false;
      if (isSecondName && isContext(value)) return owner !== document && !isShim(value, path);
      return OFFERING_METHODS.some((name) => isFunction(value[name]));
    }).map((key) => `${path}.${key}`);
  return [
    ...search('document', document),
    ...search('navigator', navigator),
    ...search('window', window, GLOBAL_NAMES),
  ];
}

/** The paths of methods of the browser's context that this version does not know, such as a `resumeTool`. */
export function otherMethods(native: Context): string[] {
  return members(keysOf(native), UNKNOWN_METHOD, (key) => isFunction(Reflect.get(native, key))).map(
    (key) => `${PROPERTY}.${key}`,
  );
}
