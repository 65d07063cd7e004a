// Which view shows, and what one view hands to another. The view that takes a hand-over sets it back to `undefined`.
import { signal } from '@preact/signals';
import type { Verdict } from '../../protocol/tool';

export const VIEW_NAMES = ['approvals', 'tools', 'activity', 'rules'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** The sections that a link can lead to, and the view that has each. */
const SECTION_VIEWS = {
  grants: 'approvals',
  agents: 'approvals',
  passkey: 'approvals',
  waiting: 'approvals',
  forwarding: 'activity',
} as const satisfies Record<string, ViewName>;
export type SectionName = keyof typeof SECTION_VIEWS;

export type NewRule = { origin: string; tool: string; verdict?: Verdict };

export const currentView = signal<ViewName>('approvals');
/** For Rules: open the form with this filled in. */
export const requestedRule = signal<NewRule>();
/** For Activity: show the call whose decision has this `seq`. */
export const requestedCall = signal<number>();
/** For the section of this name: come into view. */
export const requestedSection = signal<SectionName>();

export function openView(name: ViewName): void {
  if (currentView.value === name) return;
  currentView.value = name;
  scrollTo(0, 0);
  // The control that was pressed goes with its view, and the keyboard would be left nowhere.
  document.getElementById(`tab-${name}`)?.focus();
}

export function openNewRule(rule: NewRule): void {
  requestedRule.value = rule;
  openView('rules');
}

export function openCall(seq: number): void {
  requestedCall.value = seq;
  openView('activity');
}

export function openSection(name: SectionName): void {
  openView(SECTION_VIEWS[name]);
  requestedSection.value = name;
}
