import { FORM_ATTRIBUTES } from '../model-context';
import { member } from './controls';
import type { Parameter } from './schema';

const READ = ['name', 'type', 'min', 'max', 'step', 'pattern', 'required', 'readonly', 'multiple', 'aria-description'];

/**
 * The markup from which the browser derives a form's parameters, as it is written. The browser's reading differs from
 * the gate's in corners, such as `max="1,000"`, an empty label, or a button that has a field's name.
 */
export function parameterMarkup(form: HTMLFormElement, parameters: Map<string, Parameter>): unknown[] {
  return [...member(form, 'elements')]
    .filter((element) => parameters.has(element.getAttribute('name')?.trim() ?? ''))
    .map((element) => [
      element.localName,
      element.matches(':disabled'),
      [...READ, FORM_ATTRIBUTES.fieldDescription].map((name) => element.getAttribute(name)),
      (element as HTMLInputElement).labels?.length,
    ]);
}
