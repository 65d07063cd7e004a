import type { Returned } from '../../protocol/report';
import { FORM_ATTRIBUTES } from '../model-context';
import type { PageLine } from '../page-line';
import type { RunOptions } from '../tool';
import { attribute, controlsOf, member, submitterOf, targetOf } from './controls';
import { fill, planFilling } from './fill';
import { submittedFields } from './reading';

/** A submit that answers with a download or "no content" leaves the page where it is, and no event says so. */
const NAVIGATION_MS = 30_000;

const NO_RESULT: Returned = { kind: 'json', text: 'null' };
const failure = (message: string): Returned => ({ kind: 'threw', name: 'UnknownError', message });

function validationFailure(form: HTMLFormElement): Returned {
  const invalid = [...controlsOf(form)].flatMap(([name, controls]) =>
    controls
      .filter((control) => control.willValidate && !control.validity.valid)
      .map((control) => `${name}: ${control.validationMessage}. `),
  );
  return failure(`Form validation failed: ${invalid.join('')}`);
}

type Waiting = { submitted(event: Event): void; cancel(reason: string): void };

export type FormRuns = ReturnType<typeof createFormRuns>;

/** Fills and submits forms for calls that were let through, as the browser does for an agent. */
export function createFormRuns(page: PageLine) {
  /** Forms that an agent has filled and that wait for their submit. Any other submit is the person's alone. */
  const waiting = new Map<EventTarget | null, Waiting>();

  function run(form: HTMLFormElement, name: string, input: string, { signal, approved, onSubmit }: RunOptions) {
    return new Promise<Returned>((resolve) => {
      const filling = planFilling(form, JSON.parse(input));
      const automatic = approved || attribute(form, FORM_ATTRIBUTES.autosubmit) !== null;
      if (typeof filling === 'string') return resolve(failure(filling));
      if (!automatic && !submitterOf(form)) return resolve(failure('The form has no submit button'));
      waiting.get(form)?.cancel('a later call');
      fill(filling);

      // `:tool-form-active` is the browser's to set. An animation marks the form as that does, and leaves the DOM alone.
      const mark = member(form, 'animate')([{ outline: '1px dashed', outlineOffset: '-1px' }], { fill: 'forwards' });
      let afterDispatch: (() => void) | undefined;
      const stopWaiting = () => {
        mark.cancel();
        waiting.delete(form);
      };
      const self: Waiting = {
        cancel(reason) {
          if (waiting.get(form) !== self) return;
          stopWaiting();
          page.send({ type: 'activity', event: 'toolcancel', name });
          resolve(failure(`Tool execution cancelled by ${reason}`));
        },
        submitted(event) {
          stopWaiting();
          onSubmit?.(submittedFields(form));
          const { id, done } = page.start({ do: 'submit', timeStamp: event.timeStamp });
          const { method, frame } = targetOf(form);
          done.then(resolve);
          afterDispatch = () => {
            afterDispatch = undefined;
            page.send({ type: 'submitted', id, prevented: event.defaultPrevented });
            // While the call stays pending, the browser answers it with the next page's JSON-LD.
            const staysHere = method === 'dialog' || !['', '_self', '_top', '_parent'].includes(frame);
            if (!event.defaultPrevented) setTimeout(() => resolve(NO_RESULT), staysHere ? 0 : NAVIGATION_MS);
          };
          setTimeout(() => afterDispatch?.());
        },
      };
      waiting.set(form, self);
      page.send({ type: 'activity', event: 'toolactivated', name });

      if (automatic) {
        member(form, 'requestSubmit')(submitterOf(form));
        afterDispatch?.();
        if (waiting.get(form) !== self) return;
        stopWaiting();
        return resolve(validationFailure(form));
      }
      submitterOf(form)?.focus();
      const cancel = () => self.cancel('the agent');
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
    });
  }

  return {
    run,
    cancel: (form: EventTarget | null, reason: string) => waiting.get(form)?.cancel(reason),
    submitted: (event: Event) => waiting.get(event.target)?.submitted(event),
  };
}
