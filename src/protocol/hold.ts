// The hold on a page, between the worker and each document of a tab.

export const HOLD_PORT = 'hold';

/** Marks a part of a page that a hold leaves alone, and that no card reads. */
export const EXEMPT_ATTRIBUTE = 'data-hatchway-exempt';

export type PageHold = {
  /** Without this, the page is only watched, so that a card can say that it was used. */
  blocks: boolean;
  /** It ends then by itself, in case no worker says so. */
  until: number;
  /** A call is running, whose code may click and submit. */
  scriptsPass: boolean;
  /** That call changes something, so its code may also click a moment after it has returned. */
  scriptsLinger?: boolean;
  /** Until then, the site's own confirmation of an approved call can be answered: in a dialog, or anywhere. */
  confirming?: { until: number; anywhere: boolean };
};

export type HoldOrder = { hold: PageHold | null };

export const PAGE_INPUTS = ['click', 'key', 'submit', 'field'] as const;
export type PageInput = (typeof PAGE_INPUTS)[number];

/** What a document says on its port. `null` only asks whether it is held. */
export type PageUse = { input: PageInput; isBlocked: boolean } | null;

/** A held site, as the panel shows it. `until` is absent while a request waits. */
export type HoldView = { site: string; origin: string; cause: 'waiting' | NoCause; until?: number };

/** `cut_off`: the page was loaded again, left, or changed by another call before the person had answered. */
export type NoCause = 'rejected' | 'denied' | 'cut_off';
