import type { SiteHooks } from '../protocol/tool';
import { bare, CustomEvent, detailOf, isObjectLike, listen, table } from './builtins';
import type { Channel } from './channel';

/** What a site gave as its hooks. `types/index.d.ts` says what it should give. */
export type Hooks = { domain?: unknown; keywords?: unknown; available?: unknown; stage?: unknown };

/** An event on `window` whose `detail` has hooks by the name of their tool, or `null` to take them off. */
const HOOKS_EVENT = 'hatchway:hooks';

/** The `hatchway` member of a tool. */
export function readHooks(tool: Record<string, unknown>): Hooks | undefined {
  return 'hatchway' in tool && isObjectLike(tool.hatchway) ? tool.hatchway : undefined;
}

export function describeHooks({ domain, keywords, available, stage }: Hooks): SiteHooks {
  return bare({
    domain: typeof domain === 'string' ? domain : undefined,
    keywords: Array.isArray(keywords) ? keywords.filter((word) => typeof word === 'string') : undefined,
    available: typeof available === 'function' || undefined,
    stage: typeof stage === 'function' || undefined,
  });
}

export type AttachedHooks = ReturnType<typeof watchHooks>;

/** Keeps the hooks that a site attaches by name: a form has no members, and libraries drop those that they do not know. */
export function watchHooks(channel: Channel) {
  const attached = table<Hooks>();
  listen(window, HOOKS_EVENT, (event) => {
    const detail: unknown = event instanceof CustomEvent && detailOf(event);
    if (!isObjectLike(detail)) throw new TypeError(`${HOOKS_EVENT} needs a detail of hooks by tool name`);
    for (const [name, given] of Object.entries(detail)) {
      const hooks = isObjectLike(given) ? given : undefined;
      attached[name] = hooks;
      channel.send({ type: 'hooks', name, hooks: hooks && describeHooks(hooks) });
    }
  });
  return attached;
}
