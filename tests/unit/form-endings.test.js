import { expect, test, vi } from 'vitest';
import { passOnFormEndings } from '../../src/page/form-endings';

// The real module takes its built-ins from a document.
vi.mock('../../src/page/builtins', () => ({
  ...{ DOMException, Promise, apply: Reflect.apply, getPrototypeOf: Object.getPrototypeOf, stringify: JSON.stringify },
  intercept(owner, name, handler) {
    const original = owner[name];
    owner[name] = (...args) => handler(original, owner, args);
  },
}));
vi.stubGlobal('origin', 'https://shop.example');

test('each of two calls with the same input gets the reason, although the later one ends first', async () => {
  const rejects = [];
  const context = Object.create({ executeTool: () => new Promise((_, reject) => rejects.push(reject)) });
  const passOn = passOnFormEndings(context, new Set(['search']));
  const calls = [0, 1].map(() => context.executeTool({ name: 'search' }, { a: 1 }).catch(({ message }) => message));
  for (const at of [1, 0]) {
    passOn({ name: 'search', input: '{"a":1}', error: { name: 'DataError', message: 'No such parameter' } });
    rejects[at](new DOMException('The invocation failed', 'UnknownError'));
    expect(await calls[at]).toBe('No such parameter');
  }
});
