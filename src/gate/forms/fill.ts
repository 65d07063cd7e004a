import { isObject, type Json } from '../../protocol/json';
import { DIRECT_SUBMIT_EVENT } from '../../protocol/page-messages';
import { type Control, rootOf } from './controls';
import { is } from './kinds';
import { type Parameter, parametersOf } from './schema';

/** The values that a group of controls would submit. */
export type Values = string[];

const isTicked = (control: Control): control is HTMLInputElement =>
  control.type === 'checkbox' || control.type === 'radio';

export function valuesOf(controls: Control[]): Values {
  return controls.flatMap((control) => {
    if (is(control, 'Select')) return [...control.selectedOptions].map((option) => option.value);
    return !isTicked(control) || control.checked ? [control.value] : [];
  });
}

function wantedValues({ controls: [first], schema }: Parameter, value: Json): Values | undefined {
  if (!first) return undefined;
  const given = schema.type === 'array' ? value : [value];
  if (!Array.isArray(given) || given.some((item) => typeof item === 'object')) return undefined;
  const texts = given.map(String);
  const [text = ''] = texts;
  if (schema.type === 'boolean') {
    if (Number.isInteger(value)) return value ? [first.value] : [];
    return /^(true|1)$/i.test(text) ? [first.value] : /^(false|0)$/i.test(text) ? [] : undefined;
  }
  const choices = (isObject(schema.items) ? schema.items : schema).enum;
  if (Array.isArray(choices)) {
    return new Set(texts).size === texts.length && texts.every((item) => choices.includes(item)) ? texts : undefined;
  }
  if (!is(first, 'Input')) return texts;
  if (text === '') return schema.type === 'number' ? undefined : texts;
  // A detached control tells what the browser makes of the text, without the page seeing it.
  const trial = Object.assign(document.createElement('input'), { type: first.type });
  for (const name of ['min', 'max', 'step']) trial.setAttribute(name, first.getAttribute(name) ?? '');
  trial.value = text;
  return trial.value === '' ? undefined : [trial.value];
}

export type Filling = Map<string, { controls: Control[]; values: Values }>;

/** What an input would put into a form, or why the browser would refuse it, in its words. Nothing is written. */
export function planFilling(form: HTMLFormElement, input: Json): Filling | string {
  if (!isObject(input)) return 'JSON input arguments must be an object';
  const parameters = parametersOf(form);
  const filling: Filling = new Map();
  for (const [name, value] of Object.entries(input)) {
    const parameter = parameters.get(name);
    if (!parameter) return `Input contains a parameter "${name}" but there is no such parameter for the tool`;
    const values = wantedValues(parameter, value);
    if (!values) return `Invalid value ${typeof value === 'object' ? '' : `"${value}" `}for parameter ${name}`;
    filling.set(name, { controls: parameter.controls, values });
  }
  return filling;
}

function write(control: Control, values: Values): void {
  if (is(control, 'Select')) {
    if (control.multiple) for (const option of control.options) option.selected = values.includes(option.value);
    else control.value = values[0] ?? '';
  } else if (!isTicked(control)) control.value = values[0] ?? '';
  else if (control.type === 'checkbox' || values.includes(control.value))
    control.checked = values.includes(control.value);
}

/** Lets a framework render, as the browser does after each listener, without letting another task change the form. */
export async function microtasks(): Promise<void> {
  for (let turn = 0; turn < 50; turn++) await 0;
}

export async function fill(filling: Filling): Promise<void> {
  for (const { controls, values } of filling.values()) {
    for (const control of controls) {
      const before = JSON.stringify(valuesOf([control]));
      write(control, values);
      if (JSON.stringify(valuesOf([control])) === before) continue;
      control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      await microtasks();
      control.dispatchEvent(new Event('change', { bubbles: true }));
      await microtasks();
    }
  }
}

/** Time for a page to work out a new price, as it does in a timer or after drawing. */
const ANSWER_MS = 150;

/** Fills an approved form, which is compared once more before it is sent. So a page that submits on a change is stopped. */
export async function fillAhead(form: HTMLFormElement, input: string): Promise<void> {
  const filling = planFilling(form, JSON.parse(input));
  if (typeof filling === 'string') return;
  const filled = new AbortController();
  const stop = (event: Event) => {
    if (event.target !== form && Reflect.get(event, 'sourceElement') !== form) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['submit', DIRECT_SUBMIT_EVENT])
    rootOf(form).addEventListener(type, stop, { capture: true, signal: filled.signal });
  Reflect.get(window, 'navigation')?.addEventListener('navigate', stop, { signal: filled.signal });
  await fill(filling);
  await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
  filled.abort();
}
