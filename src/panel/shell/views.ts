import type { ComponentType } from 'preact';
// Activity
import { ActivityView } from '../activity/activity-view';
// Approvals and Tools
import { ApprovalsView } from '../approvals/approvals-view';
import type { ViewName } from '../kit/navigation';
// Rules
import { RulesView } from '../rules/rules-view';
import { ToolsView } from '../tools/tools-view';

/** What each tab shows. */
export const VIEWS: Partial<Record<ViewName, ComponentType>> = {
  // Activity
  activity: ActivityView,
  // Approvals and Tools
  approvals: ApprovalsView,
  tools: ToolsView,
  // Rules
  rules: RulesView,
};
