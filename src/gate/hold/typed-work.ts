// Fill tools empty a field, or pick an option, by script before they send the input that a hold blocks. This puts it back.
type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const FIELDS = 'input:not([type=file], [type=checkbox], [type=radio]), textarea, select:not([multiple])';
const EDITORS = '[contenteditable]:not([contenteditable=false])';

/** A field's value, or the nodes of an editor. */
const contents = new WeakMap<EventTarget, string | Node[]>();

const fieldOf = (event: Event) => event.composedPath()[0] as Field;

function note(field: Field): void {
  contents.set(field, field.matches(FIELDS) ? field.value : [...field.childNodes]);
}

export function noteFields(root: Document | ShadowRoot): void {
  root.querySelectorAll<Field>(`${FIELDS}, ${EDITORS}`).forEach(note);
}

/** For an edit that the hold has let through. */
export function noteField(event: Event): void {
  if (contents.has(fieldOf(event))) note(fieldOf(event));
}

export function restoreField(event: Event): void {
  const field = fieldOf(event);
  const content = contents.get(field);
  const isScriptedEdit = event.type === 'input' || event.type === 'change';
  if (typeof content === 'object') {
    if (!field.textContent) field.replaceChildren(...content);
  } else if (content !== undefined && field.value !== content && (isScriptedEdit || !field.value))
    field.value = content;
}
