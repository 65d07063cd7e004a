import { apply, DOMException, intercept, Promise } from './builtins';
import { AGENT_INVOKED, RESPOND_WITH } from './model-context';

type Submit = { id: number; timeStamp: number; response?: { value: unknown }; end(prevented: boolean): void };

/**
 * The gate fills and submits a form itself, so the browser does not take that submit for an agent's. This makes
 * that one event say so, and catches the site's `respondWith`. Every other event gets the browser's own behaviour.
 */
export function createAgentSubmits() {
  const marked = new WeakMap<object, Submit>();
  let current: Submit | undefined;
  let installed = false;

  function submitOf(event: unknown): Submit | undefined {
    if (!(event instanceof SubmitEvent)) return undefined;
    if (current && event.isTrusted && event.timeStamp === current.timeStamp) marked.set(event, current);
    return marked.get(event);
  }

  function install(): void {
    installed = true;
    intercept(SubmitEvent.prototype, AGENT_INVOKED, (get, event) => !!submitOf(event) || apply(get, event, []));
    intercept(SubmitEvent.prototype, RESPOND_WITH, (respond, event, args) => {
      const submit = submitOf(event);
      if (!submit || !args.length) return apply(respond, event, args);
      if (!(event as Event).defaultPrevented) throw misuse('you must first call preventDefault');
      if (submit !== current) throw misuse('the event must be currently being dispatched');
      submit.response = { value: args[0] };
    });
  }

  return {
    /** Gives the site's response, or nothing if the form goes on to navigate. */
    begin(id: number, timeStamp: number): Promise<unknown> {
      if (!installed) install();
      return new Promise((resolve, reject) => {
        const end = (prevented: boolean) => {
          if (submit.response) resolve(submit.response.value);
          else if (prevented) reject(new DOMException(NO_RESPONSE, 'OperationError'));
        };
        const submit: Submit = { id, timeStamp, end };
        current = submit;
      });
    },
    end(id: number, prevented: boolean): void {
      if (current?.id !== id) return;
      current.end(prevented);
      current = undefined;
    },
  };
}

// In the browser's own words.
const NO_RESPONSE =
  "The site has a programming error: it called preventDefault() on the 'submit' event, without also calling respondWith() with the tool result";
const misuse = (rule: string) =>
  new DOMException(
    `Failed to execute 'respondWith' on 'SubmitEvent': To call respondWith, ${rule}.`,
    'InvalidStateError',
  );
