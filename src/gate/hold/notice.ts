import type { Browser } from 'wxt/browser';

declare const chrome: typeof Browser;

const SHOWN_MS = 5000;
/** Set through the object model, which no content security policy forbids. */
const STYLE = `all: initial; position: fixed; inset: auto 0 24px; width: fit-content; max-width: 80vw; margin: auto;
  padding: 10px 14px; border: 1px solid #737b89; border-radius: 8px; background: #1f2228; color: #eceef2;
  font: 14px/1.4 system-ui, sans-serif; pointer-events: none`.replace(/;|$/g, ' !important;');

let notice: HTMLElement | undefined;
let timer: number | undefined;

export function hideNotice(): void {
  notice?.remove();
}

/** It has no control, because an agent could press one. As a popover it stands above the page's dialogs. */
export function showNotice(): void {
  hideNotice();
  notice = Object.assign(document.createElement('hatchway-notice'), {
    role: 'status',
    popover: 'manual',
    textContent: chrome.i18n.getMessage('hold_notice'),
  });
  notice.style.cssText = STYLE;
  document.documentElement.append(notice);
  notice.showPopover();
  clearTimeout(timer);
  timer = window.setTimeout(hideNotice, SHOWN_MS);
}
