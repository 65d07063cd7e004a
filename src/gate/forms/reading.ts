import type { Json } from '../../protocol/json';
import { isLargerThan, LIMITS } from '../../protocol/limits';
import { type FormField, isSecretField, MASK } from '../../protocol/preview';
import type { FormReading } from '../tool';
import {
  type Control,
  controlsOf,
  fieldsetOf,
  labelOf,
  member,
  submitLabelOf,
  submitterOf,
  submittersOf,
  targetOf,
} from './controls';
import { entriesOf, formDataOf, groupEntries, steadyEntriesOf } from './entries';
import { type Filling, planFilling, type Values, valuesOf } from './fill';
import { is } from './kinds';

const isSecret = (control: Control) => isSecretField(control.type, control.autocomplete);

function show(controls: Control[], values: Values): string {
  const [first] = controls;
  if (controls.some(isSecret)) return values.some(Boolean) ? MASK : '';
  if (controls.length === 1 && first?.type === 'checkbox') return values.length ? '☑' : '☐';
  const titleOf = (value: string) => {
    if (is(first, 'Select')) return [...first.options].find((option) => option.value === value)?.text;
    const ticked = controls.find((control) => /radio|checkbox/.test(control.type) && control.value === value);
    return ticked && labelOf(ticked);
  };
  // The title is what a person recognises; the value is what is sent.
  return values
    .map((value) => [titleOf(value), value])
    .map(([title, value]) => (title && title !== value ? `${title} (${value})` : value))
    .join(', ');
}

function labelFor(name: string, controls: Control[]): string {
  const [first] = controls;
  if (!first || controls.length > 1) return fieldsetOf(controls)?.querySelector('legend')?.textContent.trim() || name;
  return labelOf(first) || first.getAttribute('aria-label') || name;
}

function customLabel(form: HTMLFormElement, name: string): string {
  const element = [...member(form, 'elements')].find((each) => each.getAttribute('name') === name);
  const label =
    element?.closest('label') ??
    (element?.id ? document.querySelector(`label[for="${CSS.escape(element.id)}"]`) : null);
  return (
    element?.getAttribute('aria-label') ||
    element?.getAttribute('label') ||
    label?.firstChild?.textContent?.trim() ||
    name
  );
}

/** A field's value in the type that an agent would give it. Nothing if the field is empty. */
function typedValue(controls: Control[], values: Values = []): Json | undefined {
  const [first] = controls;
  if (controls.length === 1 && first?.type === 'checkbox') return values.length > 0;
  if (!values.some(Boolean)) return undefined;
  if (controls.some(isSecret)) return MASK;
  if (values.length > 1 || first?.type === 'checkbox' || first?.type === 'select-multiple') return values;
  return /^(?:number|range)$/.test(first?.type ?? '') ? Number(values[0]) : values[0];
}

/** The button that a submit would use. One that is disabled may only be waiting for the fields to be filled. */
function buttonOf(form: HTMLFormElement): FormField[] {
  const buttons = submittersOf(form);
  const button = submitterOf(form) ?? buttons[0];
  if (!button || (!button.name && buttons.length < 2)) return [];
  const { name, value } = button;
  const after = name ? `${name}=${value}` : submitLabelOf(button);
  return [{ name, label: submitLabelOf(button), type: 'submit', before: after, after, setByAgent: false }];
}

/** All that a form sends, hidden fields and custom elements too, as it is now and as `input` would leave it. */
export function readForm(form: HTMLFormElement, input: string, { isReal = false, isFilled = false } = {}): FormReading {
  const planned = planFilling(form, JSON.parse(input));
  const filling: Filling = typeof planned === 'string' ? new Map() : planned;
  const groups = controlsOf(form);
  const sent = isReal ? steadyEntriesOf(form) : entriesOf(form, false);
  const names = [...new Set([...groups.keys(), ...sent.keys()])];
  const prefilled = JSON.stringify(
    Object.fromEntries(
      names
        .filter((name) => !filling.has(name))
        .map((name) => [name, typedValue(groups.get(name) ?? [], sent.get(name))]),
    ),
  );

  function fieldOf(name: string): FormField {
    const [controls = [], values = [], set] = [groups.get(name), sent.get(name), filling.get(name)];
    const own = set ? valuesOf(set.controls) : [];
    const others = values.filter((value) => !own.includes(value));
    const next = set && !isFilled ? [...others, ...set.values.map((value) => value.replace(/\r\n?/g, '\n'))] : values;
    const shown = (all: Values) => show(controls, controls.length > 1 || all.length > 1 ? all.toSorted() : all);
    const label = controls.length ? labelFor(name, controls) : customLabel(form, name);
    return { name, label, type: controls[0]?.type ?? '', before: shown(values), after: shown(next), setByAgent: !!set };
  }

  const fields = [...names.map(fieldOf), ...buttonOf(form)];
  return {
    fields,
    prefilled: isLargerThan(prefilled, LIMITS.inputBytes) ? 'null' : prefilled,
    state: JSON.stringify([member(form, 'isConnected'), targetOf(form), [...sent], buttonOf(form)]),
  };
}

/**
 * Gives a function that tells what a submit which begins now has really sent, as JSON text: the last `FormData` that
 * the browser or the page made of the form.
 */
export function watchSending(form: HTMLFormElement, submitter?: HTMLElement | null): () => string {
  let data = formDataOf(form, false, submitter);
  const note = (event: Event) => {
    if (event.isTrusted) data = (event as FormDataEvent).formData;
  };
  member(form, 'addEventListener')('formdata', note);
  return () => {
    member(form, 'removeEventListener')('formdata', note);
    const groups = controlsOf(form);
    const fields = [...groupEntries(data)].map(([name, all]) => {
      const values = groups.get(name)?.some(isSecret) ? [MASK] : all;
      return [name, values.length === 1 ? values[0] : values];
    });
    return JSON.stringify(Object.fromEntries(fields));
  };
}
