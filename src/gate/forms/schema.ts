/**
 * The definition that the browser derives from a form. The gate derives it too, because to read the browser's it
 * would have to leave the form listed and unguarded for a moment. A browser test holds the two equal.
 */

import type { JsonObject } from '../../protocol/json';
import type { ToolDefinition } from '../../protocol/tool';
import { FORM_ATTRIBUTES } from '../model-context';
import {
  attribute,
  type Control,
  controlsOf,
  fieldsetOf,
  isEditable,
  labelOf,
  submitLabelOf,
  submitterOf,
  targetOf,
} from './controls';
import { is } from './kinds';

const DAY = '[0-9]{4}-(0[1-9]|1[0-2])';
const CLOCK = '([01][0-9]|2[0-3]):[0-5][0-9]';
const FORMATS: Record<string, string | undefined> = {
  date: 'date',
  month: `^${DAY}$`,
  week: '^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$',
  color: '^#[0-9a-zA-Z]{6}$',
};

function numeric(input: HTMLInputElement, name: string): number | undefined {
  const value = Number.parseFloat(input.getAttribute(name) ?? '');
  return Number.isFinite(value) ? value : undefined;
}

function stepOf(input: HTMLInputElement, fallback: number): number {
  const step = numeric(input, 'step') ?? 0;
  return step > 0 ? step : fallback;
}

function patternOf(input: HTMLInputElement): JsonObject {
  try {
    return input.hasAttribute('pattern') && new RegExp(input.pattern, 'v') ? { pattern: input.pattern } : {};
  } catch {
    return {};
  }
}

function numberSchema(input: HTMLInputElement): JsonObject {
  const isRange = input.type === 'range';
  const minimum = numeric(input, 'min') ?? (isRange ? 0 : undefined);
  const maximum = numeric(input, 'max') ?? (isRange ? 100 : undefined);
  const step = stepOf(input, 1);
  const steps = (numeric(input, 'min') ?? numeric(input, 'value') ?? 0) / step;
  return {
    type: 'number',
    ...(minimum !== undefined && { minimum }),
    ...(maximum !== undefined && { maximum }),
    ...(input.step !== 'any' && Math.abs(steps - Math.round(steps)) < 1e-9 && { multipleOf: step }),
    ...(!isRange && patternOf(input)),
  };
}

function inputSchema(input: HTMLInputElement): JsonObject | undefined {
  const { type } = input;
  if (type === 'file' || (type === 'hidden' && !input.getAttribute(FORM_ATTRIBUTES.fieldDescription))) return undefined;
  if (type === 'checkbox') return { type: 'boolean' };
  if (type === 'number' || type === 'range') return numberSchema(input);
  if (type === 'time' || type === 'datetime-local') {
    const step = stepOf(input, 60);
    const seconds = step < 1 ? '(:[0-5][0-9](\\.[0-9]{1,3})?)?' : step < 60 ? '(:[0-5][0-9])?' : '';
    return { type: 'string', format: `^${type === 'time' ? '' : `${DAY}-[0-9]{2}T`}${CLOCK}${seconds}$` };
  }
  const format = FORMATS[type];
  return { type: 'string', ...(format ? { format } : type !== 'hidden' && patternOf(input)) };
}

function choiceSchema(choices: [value: string, title: string | undefined][], several: boolean): JsonObject {
  const one = {
    type: 'string',
    anyOf: choices.map(([value, title]) => ({ type: 'string', const: value, ...(title !== undefined && { title }) })),
    enum: choices.map(([value]) => value),
  };
  return several ? { type: 'array', items: one, uniqueItems: true } : one;
}

function valueSchema(group: Control[], first: Control): JsonObject | undefined {
  const isChoice = first.type === 'radio' || (first.type === 'checkbox' && group.length > 1);
  if (isChoice && group.every((control) => control.type === first.type)) {
    return choiceSchema(
      group.map((control) => [control.value, labelOf(control) || undefined]),
      first.type === 'checkbox',
    );
  }
  if (group.length > 1) return undefined;
  if (is(first, 'Input')) return inputSchema(first);
  if (is(first, 'TextArea')) return { type: 'string' };
  return choiceSchema(
    [...first.options].map((option) => [option.value, option.textContent]),
    first.multiple,
  );
}

function descriptionOf(group: Control[], first: Control): string {
  const { fieldDescription } = FORM_ATTRIBUTES;
  if (group.length > 1) return fieldsetOf(group)?.getAttribute(fieldDescription) ?? '';
  const words = first.getAttribute(fieldDescription) || labelOf(first) || first.getAttribute('aria-description') || '';
  const note = "Dates MUST be provided in 'YYYY-MM-DD' format.";
  return first.type === 'date' ? (words ? `${words} (${note})` : note) : words;
}

export type Parameter = { controls: Control[]; schema: JsonObject };

/** The fields that an agent can set. */
export function parametersOf(form: HTMLFormElement): Map<string, Parameter> {
  const parameters = new Map<string, Parameter>();
  for (const [name, all] of controlsOf(form)) {
    const controls = all.filter(isEditable);
    const [first] = controls;
    const schema = first && valueSchema(controls, first);
    if (!schema) continue;
    const description = descriptionOf(controls, first);
    parameters.set(name, { controls, schema: description ? { ...schema, description } : schema });
  }
  return parameters;
}

export function definitionOf(
  form: HTMLFormElement,
  name: string,
  description: string,
  byName = parametersOf(form),
): ToolDefinition {
  const parameters = [...byName];
  const { action, method } = targetOf(form);
  const submitter = submitterOf(form);
  return {
    name,
    title: attribute(form, FORM_ATTRIBUTES.title) ?? undefined,
    description,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(parameters.map(([key, { schema }]) => [key, schema])),
      required: parameters
        .filter(([, { controls }]) => controls.some((control) => control.required))
        .map(([key]) => key),
    },
    form: {
      method: method === 'post' || method === 'dialog' ? method : 'get',
      action: action.replace(/[?#].*/s, ''),
      autosubmit: attribute(form, FORM_ATTRIBUTES.autosubmit) !== null,
      submitLabel: submitter && submitLabelOf(submitter),
      fields: [...controlsOf(form)].map(([key, [first]]) => ({
        name: key,
        type: first?.type ?? '',
        autocomplete: first?.autocomplete || undefined,
      })),
    },
  };
}
