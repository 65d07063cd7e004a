import { DIRECT_SUBMIT_EVENT, FORM_ASIDE, type FormMessage, REQUEST_SUBMIT_EVENT } from '../protocol/page-messages';
import { createAgentSubmits } from './agent-submit';
import { apply, CustomEvent, dispatch, intercept, listen } from './builtins';
import type { Channel } from './channel';
import { passOnFormEndings } from './form-endings';
import { watchShadowRoots } from './shadow-roots';

/** `submit()` fires no event of its own. It is wrapped from the start, because a page may keep the method for later. */
function announceDirectSubmits(hasForms: () => boolean): void {
  intercept(HTMLFormElement.prototype, 'submit', (submit, form, args) => {
    const event = hasForms() && new CustomEvent(DIRECT_SUBMIT_EVENT, { cancelable: true });
    if (!event || dispatch(form as EventTarget, event)) apply(submit, form, args);
  });
}

/** Libraries that morph the DOM remove each attribute that the server's markup lacks, by its namespace. */
function keepDescriptionsAside(): void {
  intercept(Element.prototype, 'removeAttributeNS', (remove, element, args) => {
    if (args[0] !== FORM_ASIDE) apply(remove, element, args);
  });
}

function submitOnRequest(event: Event): void {
  const [target] = event.composedPath();
  const button = target instanceof HTMLButtonElement || target instanceof HTMLInputElement ? target : undefined;
  const form = button?.form ?? target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  apply(HTMLFormElement.prototype.requestSubmit, form, [button]);
}

/** The part of guarding forms that only the page's own world can do. Most of it starts when the gate first needs it. */
export function serveForms(channel: Channel, context: () => EventTarget | undefined) {
  const submits = createAgentSubmits();
  const names = new Set<unknown>();
  let isWatching = false;
  let passOn: ReturnType<typeof passOnFormEndings> | undefined;

  announceDirectSubmits(() => !!passOn);

  function receive(message: FormMessage): void {
    if (message.type === 'submitted') submits.end(message.id, message.prevented);
    else if (message.type === 'form_ended') passOn?.(message);
    else if (message.name !== undefined) {
      names.add(message.name);
      if (passOn) return;
      passOn = passOnFormEndings(context() ?? {}, names);
      keepDescriptionsAside();
      listen(window, REQUEST_SUBMIT_EVENT, submitOnRequest, true);
    } else if (!isWatching) {
      isWatching = true;
      watchShadowRoots(() => channel.send({ type: 'shadow_form' }));
    }
  }

  return { beginSubmit: submits.begin, receive };
}
