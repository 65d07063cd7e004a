/** A form's controls shadow its own members by name (`<input name="action">`), so those are read off the prototypes. */

import { is } from './kinds';

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
export type Submitter = HTMLInputElement | HTMLButtonElement;

export function member<K extends keyof HTMLFormElement>(form: HTMLFormElement, key: K): HTMLFormElement[K] {
  const value = Reflect.get(HTMLFormElement.prototype, key, form);
  return typeof value === 'function' ? value.bind(form) : value;
}

export const attribute = (form: HTMLFormElement, name: string) => member(form, 'getAttribute')(name);

/** Where a listener hears of a form's events before the page does. They do not leave a shadow root. */
export function rootOf(form: HTMLFormElement): EventTarget {
  const root = member(form, 'getRootNode')();
  return root === document ? window : root;
}

const BUTTONS = ['submit', 'image', 'reset', 'button'];
/** Input types on which `readonly` has no effect. */
const NEVER_READ_ONLY = ['hidden', 'range', 'color', 'checkbox', 'radio', 'file'];

/** Every named control that a submit can carry, by name. */
export function controlsOf(form: HTMLFormElement): Map<string, Control[]> {
  const groups = new Map<string, Control[]>();
  for (const element of member(form, 'elements')) {
    const isControl =
      (is(element, 'Input') && !BUTTONS.includes(element.type)) || is(element, 'Select') || is(element, 'TextArea');
    const name = isControl && !element.matches(':disabled') && element.name.trim();
    if (isControl && name) groups.set(name, [...(groups.get(name) ?? []), element]);
  }
  return groups;
}

export function isEditable(control: Control): boolean {
  return !('readOnly' in control && control.readOnly) || NEVER_READ_ONLY.includes(control.type);
}

export function submittersOf(form: HTMLFormElement): Submitter[] {
  // `elements` leaves image buttons out.
  return [...member(form, 'elements'), ...member(form, 'querySelectorAll')('input[type=image]')].filter(
    (element): element is Submitter =>
      (is(element, 'Button') || is(element, 'Input')) && /submit|image/.test(element.type),
  );
}

export const submitterOf = (form: HTMLFormElement) => submittersOf(form).find((button) => !button.matches(':disabled'));

const COUNTDOWN = /\s*(?:\(?\b\d[\d:]* ?[a-z]{0,7} (?:left|remaining)\)?|\(\d+ ?s(?:ec(?:ond)?s?)?\))/i;

/** Without a countdown, each tick of which would otherwise change the tool. */
export const submitLabelOf = (button: Submitter) =>
  (is(button, 'Input') ? button.value : button.textContent).replace(COUNTDOWN, '').trim();

function textAround(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return (node as Text).data;
  if ((node as Element).matches?.('button,input,meter,output,progress,select,textarea')) return '';
  return [...node.childNodes].map(textAround).join('');
}

export function labelOf(control: Control): string {
  return [...(control.labels ?? [])]
    .map((label) => textAround(label).trim())
    .filter(Boolean)
    .join('; ');
}

/** The fieldset that holds a whole group of radio buttons or checkboxes. */
export function fieldsetOf(group: Control[]): HTMLFieldSetElement | undefined {
  let fieldset = group[0]?.closest('fieldset');
  while (fieldset && !group.every((control) => fieldset?.contains(control))) {
    fieldset = fieldset.parentElement?.closest('fieldset');
  }
  return fieldset ?? undefined;
}

/** Where and how a submit goes; the button can override the form. */
export function targetOf(form: HTMLFormElement): { action: string; method: string } {
  const submitter = submitterOf(form);
  return {
    action: submitter?.hasAttribute('formaction') ? submitter.formAction : member(form, 'action'),
    method: submitter?.formMethod || member(form, 'method'),
  };
}
