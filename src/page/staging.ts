import { apply, isObjectLike, TypeError, table } from './builtins';
import { settle } from './settle';

type Copy = { staged?: Record<string, unknown>; committed?: true };

function call(staged: Record<string, unknown> | undefined, name: string): unknown {
  const member = staged?.[name];
  if (typeof member !== 'function') throw new TypeError(`No ${name}()`);
  return apply(member, staged, []);
}

/** The copies that the site's `stage` hook has made. */
export function createStaging() {
  const copies = table<Copy>();
  const discard = (staged: Copy['staged']) =>
    settle(
      () => call(staged, 'discard'),
      () => {},
    );

  return {
    async stage(id: number, hook: () => unknown) {
      const copy: Copy = {};
      copies[id] = copy;
      const staged = await hook();
      if (!isObjectLike(staged) || typeof staged.commit !== 'function') throw new TypeError('No commit()');
      // The request may have ended while the site was still staging.
      if (!copies[id]) discard(staged);
      copy.staged = staged;
      return { changes: staged.changes, undo: typeof staged.undo === 'function' };
    },
    commit(id: number): unknown {
      const copy = copies[id];
      if (copy) copy.committed = true;
      return call(copy?.staged, 'commit');
    },
    undo: (id: number): unknown => call(copies[id]?.staged, 'undo'),
    drop(id: number): void {
      const copy = copies[id];
      delete copies[id];
      if (copy?.staged && !copy.committed) discard(copy.staged);
    },
  };
}
