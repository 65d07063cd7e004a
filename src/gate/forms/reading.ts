import { isSecretField, MASK } from '../../protocol/preview';
import type { FormReading } from '../tool';
import { type Control, controlsOf, fieldsetOf, labelOf, targetOf } from './controls';
import { planFilling, type Values, valuesOf } from './fill';

const isSecret = (control: Control) => isSecretField(control.type, control.autocomplete);

function show(controls: Control[], values: Values): string {
  const [first] = controls;
  if (controls.some(isSecret)) return values.some(Boolean) ? MASK : '';
  if (controls.length === 1 && first?.type === 'checkbox') return values.length ? '☑' : '☐';
  const titleOf = (value: string) => {
    if (first instanceof HTMLSelectElement) return [...first.options].find((option) => option.value === value)?.text;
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

/** Every field of a form, hidden ones too, as it is now and as `input` would leave it. */
export function readForm(form: HTMLFormElement, input: string): FormReading {
  const filling = planFilling(form, JSON.parse(input));
  const groups = [...controlsOf(form)];
  return {
    state: JSON.stringify([targetOf(form), groups.map(([name, controls]) => [name, valuesOf(controls)])]),
    fields: groups.map(([name, controls]) => {
      const values = typeof filling === 'string' ? undefined : filling.get(name)?.values;
      const before = show(controls, valuesOf(controls));
      const after = values ? show(controls, values) : before;
      return {
        name,
        label: labelFor(name, controls),
        type: controls[0]?.type ?? '',
        before,
        after,
        setByAgent: !!values,
      };
    }),
  };
}

/** The fields as they are being submitted, as JSON text. */
export function submittedFields(form: HTMLFormElement): string {
  const fields = [...controlsOf(form)].map(([name, controls]) => {
    const values = controls.some(isSecret) ? [MASK] : valuesOf(controls);
    return [name, values.length === 1 ? values[0] : values];
  });
  return JSON.stringify(Object.fromEntries(fields));
}
