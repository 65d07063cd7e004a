import type { FromPage, ToPage } from '../protocol/page-messages';
import { bare, CustomEvent, detailOf, dispatch, listen, MouseEvent, parse, plainJson } from './builtins';
import { API_EVENT, TO_GATE, TO_PAGE } from './pairing';

export type Channel = ReturnType<typeof openChannel>;

/** The page's end of the line to the gate. Messages are delivered synchronously. */
export function openChannel(line: EventTarget) {
  return {
    send(message: FromPage): void {
      dispatch(line, new CustomEvent(TO_GATE, bare({ detail: plainJson(message) })));
    },
    /** With a late origin-trial token the gate's world never gets `document.modelContext`, but it can be given it. */
    handOver(context: EventTarget): void {
      dispatch(line, new MouseEvent(API_EVENT, bare({ relatedTarget: context })));
    },
    receive(handle: (message: ToPage) => void): void {
      listen(line, TO_PAGE, (event) => handle(parse(detailOf(event as CustomEvent))));
    },
  };
}
