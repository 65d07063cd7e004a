import { RESERVED_PREFIX } from '../protocol/tool';
import { apply, getPrototypeOf, intercept, isObjectLike, Promise, sort, startsWith, viewOf } from './builtins';
import type { Libraries } from './libraries';
import {
  type Context,
  isContext,
  LIST,
  REGISTER,
  readRegistration,
  readsOutputSchema,
  registerOwner,
} from './model-context';
import type { Registry } from './registry';

type Listed = { name: string };

/** The list is sorted by name, and sites and their tests take its first tool for one of their own. */
async function withOwnToolsLast(listed: Promise<Listed[]>): Promise<Listed[]> {
  const tools = await listed;
  const rank = ({ name }: Listed) => +startsWith(name, RESERVED_PREFIX);
  sort(tools, (a, b) => rank(a) - rank(b));
  return tools;
}

/** Takes over `registerTool` of the browser's context, or of the polyfill that stands in for it. */
export function wrapContext(context: Context, registry: Registry, libraries: Libraries): void {
  const owner = registerOwner(context);
  const home = document;
  // In a frame that has been removed, no listener or promise of this script runs any more.
  const isActive = () => !!viewOf(home);
  let readsOutput: boolean | undefined;

  intercept(owner, LIST, (original, self, args) => {
    const listed = apply(original, self, args);
    return listed instanceof Promise && isActive() ? withOwnToolsLast(listed) : listed;
  });
  intercept(owner, REGISTER, (original, self, args) => {
    if (self !== context) {
      // Borrowed for another frame's context: that frame's wrapper is the one to use.
      const foreign = isContext(self) && getPrototypeOf(self) !== owner && registerOwner(self) !== self;
      return apply(foreign ? self[REGISTER] : original, self, args);
    }
    if (libraries.isMirroring()) return Promise.resolve();
    try {
      const site = libraries.hasShadow() && isObjectLike(args[0]) ? libraries.takeBeneath(args[0].name) : undefined;
      readsOutput ??= readsOutputSchema((tool) => apply(original, self, [tool]));
      const registration = readRegistration(args, { hooks: site?.hooks, readsOutputSchema: readsOutput, isActive });
      if ('refused' in registration) return apply(original, self, registration.refused);
      return registry.register({ ...registration, execute: site?.execute ?? registration.execute });
    } catch (error) {
      return Promise.reject(error);
    }
  });
}
