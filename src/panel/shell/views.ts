import type { ComponentType } from 'preact';
import { ActivityView } from '../activity/activity-view';
import { ApprovalsView } from '../approvals/approvals-view';
import type { ViewName } from '../kit/navigation';
import { RulesView } from '../rules/rules-view';
import { ToolsView } from '../tools/tools-view';

/** What each tab shows. */
export const VIEWS: Record<ViewName, ComponentType> = {
  approvals: ApprovalsView,
  tools: ToolsView,
  activity: ActivityView,
  rules: RulesView,
};
