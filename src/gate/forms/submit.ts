import type { Returned } from '../../protocol/report';
import { FORM_ATTRIBUTES } from '../model-context';
import type { PageLine } from '../page-line';
import type { RunOptions } from '../tool';
import { attribute, controlsOf, member, submitterOf } from './controls';
import { fill, microtasks, planFilling } from './fill';
import { submittedFields } from './reading';

/** A submit that answers with a download or "no content" leaves the page where it is, and no event says so. */
const LANDING_MS = 30_000;

const NO_RESULT: Returned = { kind: 'json', text: 'null' };
const failure = (message: string): Returned => ({ kind: 'threw', name: 'UnknownError', message });

function validationFailure(form: HTMLFormElement): Returned {
  const invalid = [...controlsOf(form)].flatMap(([name, [first]]) =>
    first?.validationMessage ? `${name}: ${first.validationMessage} ` : [],
  );
  return failure(`Form validation failed: ${invalid.join('')}`);
}

const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** Given the form's next `submit` event, or why none will come. */
type Waiter = (outcome: SubmitEvent | string) => void;

export type FormRuns = ReturnType<typeof createFormRuns>;

/** Fills and submits forms for calls that were let through, as the browser does for an agent. */
export function createFormRuns(page: PageLine) {
  /** Forms that an agent has filled. Any other submit is the person's alone. */
  const waiting = new Map<EventTarget | null, Waiter>();

  function tell(form: EventTarget | null, outcome: SubmitEvent | string): void {
    const waiter = waiting.get(form);
    waiting.delete(form);
    waiter?.(outcome);
  }

  /**
   * Holds back the submit from the site's own button, for `submit` to repeat. The browser answers a call with the
   * next page's JSON-LD only if the navigation started from that call.
   */
  function untilPressed(form: HTMLFormElement, signal?: AbortSignal): Promise<SubmitEvent | string> {
    return new Promise((resolve) => {
      const waiter: Waiter = (outcome) => {
        if (typeof outcome !== 'string') {
          outcome.preventDefault();
          outcome.stopImmediatePropagation();
        }
        resolve(outcome);
      };
      const cancel = () => waiting.get(form) === waiter && tell(form, 'the agent');
      waiting.set(form, waiter);
      submitterOf(form)?.focus();
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
    });
  }

  async function submit(
    form: HTMLFormElement,
    submitter: HTMLElement | null | undefined,
    onSubmit: RunOptions['onSubmit'],
  ): Promise<Returned> {
    let sent: (ReturnType<PageLine['start']> & { event: Event }) | undefined;
    let isLeaving = false;
    const onLeave = () => {
      isLeaving = true;
    };
    // `beforeunload` fires whenever this document starts to leave, also where there is no Navigation API.
    // The listener is new each time, because `document.open()` removes the gate's own.
    addEventListener('beforeunload', onLeave, { signal: AbortSignal.timeout(1000) });
    waiting.set(form, (event) => {
      if (typeof event === 'string') return;
      onSubmit?.(submittedFields(form));
      sent = { event, ...page.start({ do: 'submit', timeStamp: event.timeStamp }) };
    });
    member(form, 'requestSubmit')(submitter?.isConnected ? submitter : submitterOf(form));
    waiting.delete(form);
    if (!sent) return validationFailure(form);

    await microtasks();
    const prevented = sent.event.defaultPrevented;
    page.send({ type: 'submitted', id: sent.id, prevented });
    const returned = prevented ? await sent.done : NO_RESULT;
    if (prevented && returned.kind !== 'threw') return returned;
    // A site may prevent the submit and then navigate by itself. While it leaves, the call must stay pending.
    await pause(100);
    if (!isLeaving) return returned;
    await pause(LANDING_MS);
    return NO_RESULT;
  }

  async function run(form: HTMLFormElement, name: string, input: string, { signal, approved, onSubmit }: RunOptions) {
    const filling = planFilling(form, JSON.parse(input));
    const autosubmit = attribute(form, FORM_ATTRIBUTES.autosubmit) !== null;
    const announce = (event: 'toolactivated' | 'toolcancel') => page.send({ type: 'activity', event, name });
    if (typeof filling === 'string') return failure(filling);
    if (!approved && !autosubmit && !submitterOf(form)) return failure('The form has no submit button');
    tell(form, 'a later call');
    await fill(filling);
    if (approved || autosubmit) {
      const submitted = submit(form, null, onSubmit);
      // Otherwise a site that submits on this event would submit an approved form twice.
      if (autosubmit) announce('toolactivated');
      return submitted;
    }
    announce('toolactivated');
    const pressed = await untilPressed(form, signal);
    if (typeof pressed === 'string') {
      // The browser itself announces a cancellation by the agent.
      if (!signal?.aborted) announce('toolcancel');
      return failure(`Tool execution cancelled by ${pressed}`);
    }
    // A form cannot be submitted while it dispatches `submit`.
    await pause();
    return submit(form, pressed.submitter, onSubmit);
  }

  return { run, tell };
}
