import { FORM_ASIDE } from '../../protocol/page-messages';
import type { Catalog } from '../catalog';
import { FORM_ATTRIBUTES } from '../model-context';
import type { PageLine } from '../page-line';
import type { Tool } from '../tool';
import { attribute, member } from './controls';
import { parameterMarkup } from './markup';
import { toolForm } from './on-demand';
import { definitionOf, parametersOf } from './schema';
import type { FormRuns } from './submit';

function moveDescription(form: HTMLFormElement, from: string | null, to: string | null): void {
  const description = member(form, 'getAttributeNS')(from, FORM_ATTRIBUTES.description);
  if (description === null) return;
  member(form, 'removeAttributeNS')(from, FORM_ATTRIBUTES.description);
  member(form, 'setAttributeNS')(to, FORM_ATTRIBUTES.description, description);
}

/**
 * Puts a guarded tool in a form's place. The browser gives a name to whoever registers it first, so while the gate
 * holds the name the form can keep its attributes. Otherwise its description is put aside, or the browser would
 * list the form itself.
 *
 * Whenever the browser would register the form anew, it first drops the tool of that name, even the gate's. So the
 * gate then registers again, and not for a change that no agent could see.
 */
export function takeOver(form: HTMLFormElement, catalog: Catalog, runs: FormRuns, page: PageLine) {
  let tool: Tool | undefined;
  /** All of the form that the browser compares. */
  let compared = '';
  const attributesNow = () =>
    [FORM_ATTRIBUTES.name, FORM_ATTRIBUTES.description].map((name) => member(form, 'getAttributeNodeNS')(null, name));
  /** An attribute that was removed and set again is another node. */
  let attributes: (Attr | null)[] = [];

  function onListing(listed: boolean): void {
    if (listed) moveDescription(form, FORM_ASIDE, null);
    else moveDescription(form, null, FORM_ASIDE);
    attributes = attributesNow();
  }

  function withdraw(): void {
    if (tool) catalog.remove(tool);
    tool = undefined;
  }

  /** Follows the form's attributes and controls. `isDisplaced`: it was moved, or the browser has listed it. False once it is no tool here. */
  function refresh(isDisplaced: boolean): boolean {
    const name = attribute(form, FORM_ATTRIBUTES.name);
    const description = attribute(form, FORM_ATTRIBUTES.description);
    if (member(form, 'getRootNode')({ composed: true }) !== document || name === null || description === null) {
      runs.tell(form, ', since tool definition was updated');
      withdraw();
      return false;
    }
    const parameters = parametersOf(form);
    // A form may have an empty description, which `registerTool` refuses.
    const definition = definitionOf(form, name, description || name, parameters);
    const text = JSON.stringify(definition);
    const now = JSON.stringify([
      { ...definition, description, form: definition.form?.autosubmit },
      parameterMarkup(form, parameters),
    ]);
    const kept =
      !isDisplaced && now === compared && attributesNow().every((node, index) => node === attributes[index]) && tool;
    if (kept && kept.text === text) return true;
    if (!kept) {
      withdraw();
      // This also takes the form off the browser's list, at once, if it got there first.
      onListing(false);
      page.send({ type: 'forms', name });
    }
    const next: Tool = {
      definition,
      text,
      run: (input, options) => runs.run(form, name, input, options),
      form: toolForm(form),
      onListing,
    };
    [tool, compared] = [next, now];
    (kept ? catalog.replace(kept, next) : catalog.add(next)).catch(() => {
      if (tool !== next) return;
      // Its name may be free at the next refresh.
      tool = undefined;
      onListing(false);
    });
    return true;
  }

  // Before any of the forms that were found together is registered, since two may have one name.
  onListing(false);
  return refresh;
}
