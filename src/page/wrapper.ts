import { apply, getPrototypeOf, intercept, isObjectLike, Promise } from './builtins';
import type { Libraries } from './libraries';
import { type Context, isContext, REGISTER, readRegistration, registerOwner } from './model-context';
import type { Registry } from './registry';

/** Takes over `registerTool` of the browser's context, or of the polyfill that stands in for it. */
export function wrapContext(context: Context, registry: Registry, libraries: Libraries): void {
  const owner = registerOwner(context);
  intercept(owner, REGISTER, (original, self, args) => {
    if (self !== context) {
      // Borrowed for another frame's context: that frame's wrapper is the one to use.
      const foreign = isContext(self) && getPrototypeOf(self) !== owner && registerOwner(self) !== self;
      return apply(foreign ? self[REGISTER] : original, self, args);
    }
    if (libraries.isMirroring()) return Promise.resolve();
    try {
      const site = libraries.hasShadow() && isObjectLike(args[0]) ? libraries.takeBeneath(args[0].name) : undefined;
      const registration = readRegistration(args, site?.hooks);
      if ('refused' in registration) return apply(original, self, registration.refused);
      return registry.register({ ...registration, execute: site?.execute ?? registration.execute });
    } catch (error) {
      return Promise.reject(error);
    }
  });
}
