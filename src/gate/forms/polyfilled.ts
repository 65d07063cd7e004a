import { FORM_ATTRIBUTES } from '../model-context';
import type { Tool } from '../tool';
import { member, submitterOf } from './controls';
import { formScript, toolForm } from './on-demand';
import { definitionOf } from './schema';

/** A polyfill registers each form as a script tool, and fills it itself. This gives that tool what any form has. */
export function withPolyfilledForm(tool: Tool): Tool {
  const { name } = tool.definition;
  const form = document.querySelector(`form[${FORM_ATTRIBUTES.name}="${CSS.escape(name)}"]`);
  if (!(form instanceof HTMLFormElement)) return tool;
  const definition = { ...tool.definition, form: definitionOf(form, name, '').form };
  return {
    ...tool,
    definition,
    text: JSON.stringify(definition),
    form: toolForm(form),
    async run(input, options) {
      const onSubmit = ({ submitter }: SubmitEvent) => options.onSubmit?.(formScript().watchSending(form, submitter)());
      const submit = () => member(form, 'requestSubmit')(submitterOf(form));
      member(form, 'addEventListener')('submit', onSubmit);
      // If the polyfill refuses the input, the call ends first and nothing is submitted.
      const timer = options.approved && !definition.form?.autosubmit ? setTimeout(submit) : undefined;
      const returned = await tool.run(input, options);
      clearTimeout(timer);
      member(form, 'removeEventListener')('submit', onSubmit);
      return returned;
    },
  };
}
