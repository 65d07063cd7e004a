// Reading, filling and submitting a form is a script of its own, which the worker adds to the gate's world at a
// document's first call to a form. No other page has to parse it.
import { awaitingPress } from '../hold/hold';
import type { PageLine } from '../page-line';
import type { ToolForm } from '../tool';
import { LinkError } from '../worker-link';
import type { fillAhead } from './fill';
import type { readForm, watchSending } from './reading';
import type { createFormRuns, FormRuns } from './submit';

export type FormScript = {
  createFormRuns: typeof createFormRuns;
  fillAhead: typeof fillAhead;
  readForm: typeof readForm;
  watchSending: typeof watchSending;
};

/** A symbol, because an element's `id` also makes a global. */
export const FORM_SCRIPT = Symbol.for('hatchway:forms');

export const hasFormScript = () => FORM_SCRIPT in globalThis;

export function formScript(): FormScript {
  if (!hasFormScript()) throw new LinkError('page_not_ready');
  return Reflect.get(globalThis, FORM_SCRIPT);
}

export function toolForm(form: HTMLFormElement): ToolForm {
  return {
    read: (input, options) => formScript().readForm(form, input, options),
    fill: (input) => formScript().fillAhead(form, input),
  };
}

export function formRuns(page: PageLine): FormRuns {
  let runs: FormRuns | undefined;
  return {
    run(...args) {
      runs ??= formScript().createFormRuns(page, awaitingPress);
      return runs.run(...args);
    },
    tell: (form, outcome) => runs?.tell(form, outcome),
  };
}
