import { isObject } from '../protocol/json';
import { METHOD } from '../protocol/page-messages';
import type { Returned } from '../protocol/report';

type Method = (...args: unknown[]) => unknown;

/**
 * Passes on what the browser gives a tool beside its input, such as the proposed `invocation`. Its objects cannot
 * cross into the page's world, so data is copied, and a method is run here and gives a promise there.
 */
export function createExecuteOptions() {
  const methods = new Map<number, Method>();
  let count = 0;

  return {
    /** Gives the options as JSON text, and the way to forget their methods. The page script makes its own `signal`. */
    lend(options?: object): { text?: string; end(): void } {
      const numbers: number[] = [];
      const text = JSON.stringify(options, (_, value) => {
        if (typeof value === 'function') {
          numbers.push(++count);
          methods.set(count, value);
          return { [METHOD]: count };
        }
        if (!isObject(value)) return value;
        if (value instanceof EventTarget) return undefined;
        const copy: Record<string, unknown> = {};
        // The members of the browser's objects are inherited.
        for (const key in value) {
          const member: unknown = value[key];
          copy[key] = typeof member === 'function' ? member.bind(value) : member;
        }
        return copy;
      });
      return { text, end: () => numbers.map((number) => methods.delete(number)) };
    },

    async call(number: number, args: unknown[]): Promise<Returned> {
      try {
        const method = methods.get(number);
        if (!method) throw new DOMException('The call has ended', 'InvalidStateError');
        const text = JSON.stringify(await method(...args));
        return text === undefined ? { kind: 'undefined' } : { kind: 'json', text };
      } catch (error) {
        const { name, message } = error as Error;
        return { kind: 'threw', name, message };
      }
    },
  };
}
