import { DIRECT_SUBMIT_EVENT, REQUEST_SUBMIT_EVENT } from '../../protocol/page-messages';
import type { Returned } from '../../protocol/report';
import { FORM_ATTRIBUTES } from '../model-context';
import type { PageLine } from '../page-line';
import type { RunOptions } from '../tool';
import { attribute, controlsOf, member, submitterOf } from './controls';
import { fill, microtasks, planFilling } from './fill';
import { frameResult, pause, unlessLeaving } from './landing';
import { watchSending } from './reading';

type Failure = Extract<Returned, { kind: 'threw' }>;

/** The messages are the browser's own, and so are the names from Chrome 160 on. */
const failure = (message: string, name = 'OperationError'): Failure => ({ kind: 'threw', name, message });

const NO_BUTTON = 'No submit button was found, but for a form without `toolautosubmit`, there must be a submit button';

function validationFailure(form: HTMLFormElement): Returned {
  const invalid = [...controlsOf(form)].flatMap(([name, [first]]) =>
    first?.validationMessage ? `${name}: ${first.validationMessage}. ` : [],
  );
  return failure(`Form validation failed: ${invalid.join('')}`);
}

function requestSubmit(form: HTMLFormElement, submitter: HTMLElement | undefined): void {
  const action = submitter?.getAttribute('formaction') ?? attribute(form, 'action') ?? '';
  const request = new Event(REQUEST_SUBMIT_EVENT, { cancelable: true, composed: true });
  const isDone = /^\s*javascript:/i.test(action) && !dispatchEvent.call(submitter ?? form, request);
  if (!isDone) member(form, 'requestSubmit')(submitter);
}

/** The site has called `form.submit()`, which ends a call whatever else the site does. */
type DirectSubmit = { fields: string; landing?: Promise<Returned> };

function untilDirectSubmit(form: HTMLFormElement, signal: AbortSignal): Promise<DirectSubmit> {
  return new Promise<[() => string, DirectSubmit['landing']]>((resolve) => {
    // The frame is looked up at once, because the site may set the form's target back.
    const onSubmit = () => resolve([watchSending(form), frameResult(form)]);
    member(form, 'addEventListener')(DIRECT_SUBMIT_EVENT, onSubmit, { signal, once: true });
  }).then(([fieldsSent, landing]) => ({ fields: fieldsSent(), landing }));
}

/** Given the form's next `submit` event, or why none will come, as the end of "Tool execution cancelled". */
type Waiter = (outcome: SubmitEvent | string) => void;

/** How a call ends, or else how its form was sent without an answer: with the site's `error`, or on to navigate. */
type Ending = Returned | { error?: Failure; landing?: Promise<Returned> };

export type FormRuns = ReturnType<typeof createFormRuns>;

/** Fills and submits forms for calls that were let through, as the browser does for an agent. */
export function createFormRuns(page: PageLine, awaitingPress: Set<HTMLFormElement>) {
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
        awaitingPress.delete(form);
        resolve(outcome);
      };
      const cancel = () => waiting.get(form) === waiter && tell(form, ' by the agent');
      waiting.set(form, waiter);
      awaitingPress.add(form);
      submitterOf(form)?.focus();
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
    });
  }

  async function submit(
    form: HTMLFormElement,
    pressed: HTMLElement | null,
    direct: Promise<DirectSubmit>,
    onSubmit: RunOptions['onSubmit'],
  ): Promise<Ending> {
    let sent: (ReturnType<PageLine['start']> & { event: Event }) | undefined;
    waiting.set(form, (event) => {
      if (typeof event === 'string') return;
      sent = { event, ...page.start({ do: 'submit', timeStamp: event.timeStamp }) };
    });
    const submitter = pressed?.isConnected ? pressed : submitterOf(form);
    const fieldsSent = watchSending(form, submitter);
    requestSubmit(form, submitter);
    waiting.delete(form);
    const fields = fieldsSent();
    if (!sent) return validationFailure(form);
    onSubmit?.(fields);

    await microtasks();
    const prevented = sent.event.defaultPrevented;
    page.send({ type: 'submitted', id: sent.id, prevented });
    if (!prevented) return { landing: frameResult(form, submitter) };
    const answered = sent.done.then((returned) => (returned.kind === 'threw' ? { error: returned } : returned));
    return Promise.race([direct, answered]);
  }

  async function send(
    form: HTMLFormElement,
    input: string,
    options: RunOptions,
    over: AbortSignal,
    activate: () => void,
  ): Promise<Ending> {
    const { signal, approved, onSubmit } = options;
    const filling = planFilling(form, JSON.parse(input));
    const autosubmit = attribute(form, FORM_ATTRIBUTES.autosubmit) !== null;
    const isBad = typeof filling === 'string';
    if (isBad || (!approved && !autosubmit && !submitterOf(form))) {
      if (!approved) activate();
      return isBad ? failure(filling, 'DataError') : failure(NO_BUTTON);
    }
    tell(form, ' by a later call');
    if (!approved) await fill(filling);
    const direct = untilDirectSubmit(form, over);
    if (approved || autosubmit) {
      const submitted = submit(form, null, direct, onSubmit);
      // Otherwise a site that submits on this event would submit an approved form twice.
      if (autosubmit) activate();
      return submitted;
    }
    const pressing = untilPressed(form, signal);
    activate();
    const pressed = await Promise.race([direct, pressing]);
    if (typeof pressed === 'string') return failure(`Tool execution cancelled${pressed}`, 'AbortError');
    if ('fields' in pressed) {
      tell(form, '');
      onSubmit?.(pressed.fields);
      return pressed;
    }
    // A form cannot be submitted while it dispatches `submit`.
    await pause();
    return submit(form, pressed.submitter, direct, onSubmit);
  }

  async function run(form: HTMLFormElement, name: string, input: string, options: RunOptions): Promise<Returned> {
    const over = new AbortController();
    let isLeaving = false;
    // `beforeunload` fires whenever this document starts to leave, also where there is no Navigation API.
    // The listener is new each time, because `document.open()` removes the gate's own.
    addEventListener(
      'beforeunload',
      () => {
        isLeaving = true;
      },
      { signal: over.signal },
    );
    try {
      const activate = () => page.send({ type: 'activity', event: 'toolactivated', name });
      const ending = await send(form, input, options, over.signal, activate);
      const tellCaller = (error?: Failure) => page.send({ type: 'form_ended', name, input, error });
      if ('kind' in ending) {
        if (ending.kind === 'threw') tellCaller(ending);
        return ending;
      }
      const { error, landing } = ending;
      // A `TypeError` may also be a response that is not JSON.
      if (error?.name !== 'TypeError')
        tellCaller(error && error.name !== 'OperationError' ? failure('respondWith promise was rejected') : error);
      // A site may prevent the submit and then navigate by itself.
      return await (landing ?? unlessLeaving(() => isLeaving, error));
    } finally {
      over.abort();
    }
  }

  return { run, tell };
}
