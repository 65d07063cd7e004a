import { siteOf } from '../../protocol/site';
import type { AuditEvent } from './event';

/** The site of the tab, which pays for the event, and that of the frame. Both are empty for an event of no site. */
export type Sites = { top: string; frame: string };

export function sitesOf(event: AuditEvent): Sites {
  if ('top_origin' in event) return { top: siteOf(event.top_origin), frame: siteOf(event.origin) };
  const origin = event.kind === 'setting' ? event.origin : undefined;
  const site = event.kind === 'removal' ? (event.site ?? '') : siteOf(origin ?? '');
  return { top: site, frame: site };
}

export function isOfSite(event: AuditEvent, site: string): boolean {
  const { top, frame } = sitesOf(event);
  return top === site || frame === site;
}
