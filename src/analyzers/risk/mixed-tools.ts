import type { ToolDefinition } from '../../protocol/tool';
import { effectOfText } from '../arguments/choices';
import { fieldsOf } from '../fields';
import { changes, isHarm } from './effects';
import { readName } from './name';
import { choicesOf, isSelector, isWeakSelector } from './shape';
import { wordsOf } from './words';

/**
 * Whether a tool such as `manage_order` leaves it to a field whether it only looks or does harm, as with
 * `action: "view" | "refund"`. Every choice must be understood, since the arguments alone then make a call ask.
 */
export function offersChoiceOfHarm(definition: ToolDefinition): boolean {
  if (changes(readName(definition.name).likely?.effect)) return false;
  const tool = wordsOf(definition.name.slice(0, 128), 'name');
  return fieldsOf(definition)
    .filter(({ depth, name }) => depth === 0 && isSelector(name) && !isWeakSelector(name))
    .map((field) =>
      choicesOf(field).map((value) =>
        effectOfText({ field: field.name, value, tool, looks: false, isListed: true }, value),
      ),
    )
    .some((effects) => effects.every(Boolean) && effects.some(isHarm) && !effects.every(changes));
}
