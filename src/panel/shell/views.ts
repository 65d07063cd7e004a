import type { ComponentType } from 'preact';
import type { ViewName } from '../kit/navigation';
// Activity

// Approvals and Tools

// Rules

/** What each tab shows. */
export const VIEWS: Partial<Record<ViewName, ComponentType>> = {
  // Activity
  // Approvals and Tools
  // Rules
};
