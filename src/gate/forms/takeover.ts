import type { Catalog } from '../catalog';
import { FORM_ATTRIBUTES } from '../model-context';
import type { Tool } from '../tool';
import { attribute, member } from './controls';
import { readForm } from './reading';
import { definitionOf } from './schema';
import type { FormRuns } from './submit';

/**
 * Puts a guarded tool in a form's place. The browser gives a name to whoever registers it first, so while the gate
 * holds the name the form can keep its attributes. Otherwise its description is put aside, or the browser would
 * list the form itself.
 */
export function takeOver(form: HTMLFormElement, catalog: Catalog, runs: FormRuns) {
  let tool: Tool | undefined;
  let putAside: string | undefined;

  function conceal(): void {
    putAside = attribute(form, FORM_ATTRIBUTES.description) ?? putAside;
    member(form, 'removeAttribute')(FORM_ATTRIBUTES.description);
  }

  function reveal(): void {
    if (putAside !== undefined) member(form, 'setAttribute')(FORM_ATTRIBUTES.description, putAside);
    putAside = undefined;
  }

  function withdraw(): void {
    if (tool) catalog.remove(tool);
    tool = undefined;
  }

  /** Follows the form's attributes and controls. False once it is no tool any more. */
  function refresh(): boolean {
    const name = attribute(form, FORM_ATTRIBUTES.name);
    const description = attribute(form, FORM_ATTRIBUTES.description) ?? putAside;
    if (!member(form, 'isConnected') || name === null || description === undefined) {
      runs.tell(form, "the form's removal");
      withdraw();
      reveal();
      return false;
    }
    const definition = definitionOf(form, name, description);
    const text = JSON.stringify(definition);
    if (tool?.text === text) {
      if (putAside !== undefined) conceal();
      return true;
    }
    withdraw();
    // This also takes the form off the browser's list, at once, if it got there first.
    conceal();
    const next: Tool = {
      definition,
      text,
      run: (input, options) => runs.run(form, name, input, options),
      readForm: (input) => readForm(form, input),
      onListing: (listed) => (listed ? reveal() : conceal()),
    };
    tool = next;
    catalog.add(next).catch(() => {
      if (tool !== next) return;
      // Its name may be free at the next refresh.
      tool = undefined;
      conceal();
    });
    return true;
  }

  return { refresh };
}
