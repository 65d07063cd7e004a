import { parseJson } from '../../protocol/json';
import type { Returned } from '../../protocol/report';
import { landingResult } from '../model-context';
import { attribute, member } from './controls';

/** A submit that answers with a download or "no content" leaves the page where it is, and no event says so. */
const LANDING_MS = 30_000;

const NO_RESULT: Returned = { kind: 'json', text: 'null' };

export const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** Searches the windows of this origin, by the name that each has now. */
function frameNamed(name: string, view: Window | null | undefined): Element | null | undefined {
  try {
    if (view?.name === name) return view === window ? undefined : view.frameElement;
  } catch {
    // It is of another origin, but may have frames of this one.
  }
  return Array.from({ length: view?.length ?? 0 }, (_, index) => frameNamed(name, view?.[index])).find(Boolean);
}

/** The frame that a submit loads, if a document of this origin holds it. */
function frameOf(form: HTMLFormElement, submitter?: HTMLElement | null): HTMLIFrameElement | undefined {
  const read = (name: string) => submitter?.getAttribute(`form${name}`) ?? attribute(form, name);
  const target = read('target') || document.querySelector('base[target]')?.getAttribute('target');
  if (!target || read('method')?.toLowerCase() === 'dialog') return undefined;
  const selector = `:is(iframe,frame)[name="${CSS.escape(target)}"]`;
  const roots = [member(form, 'getRootNode')() as ParentNode, document, frameElement?.ownerDocument];
  const frames = roots.map((root) => root?.querySelector<HTMLIFrameElement>(selector));
  return frames.find((frame) => !!frame) ?? (frameNamed(target, top) as HTMLIFrameElement | undefined);
}

/** Keeps a call pending while the page leaves, because the browser then answers it with the next page's JSON-LD. */
export async function unlessLeaving(isLeaving: () => boolean, returned = NO_RESULT): Promise<Returned> {
  await pause(100);
  if (!isLeaving()) return returned;
  await pause(LANDING_MS);
  return NO_RESULT;
}

/** The result of a form that was sent into a frame: the JSON-LD of the page that it landed on. Nothing for any other form. */
export function frameResult(form: HTMLFormElement, submitter?: HTMLElement | null): Promise<Returned> | undefined {
  const frame = frameOf(form, submitter);
  if (!frame) return undefined;
  return new Promise((resolve) => {
    const onLoad = () => {
      const texts = frame.contentDocument && landingResult(frame.contentDocument);
      resolve({
        kind: 'json',
        text: JSON.stringify(texts?.map(parseJson).filter((value) => value !== undefined) ?? null),
      });
    };
    frame.addEventListener('load', onLoad, { once: true });
    setTimeout(resolve, LANDING_MS, NO_RESULT);
  });
}
