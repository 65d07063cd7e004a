import { browser } from 'wxt/browser';
import type { Identity } from './identity';

/** Gives a gate the code that reads, fills and submits forms. If that fails, the gate refuses the call. */
export async function addFormScript({ tabId, id }: Identity): Promise<void> {
  const target = { tabId, documentIds: [id] };
  await browser.scripting.executeScript({ target, files: ['/form-calls.js'], injectImmediately: true }).catch(() => {});
}
