import { siteOf } from '../protocol/site';
import type { AuditEvent } from './event';

/** The site of the tab, which pays for the event, and that of the frame. Both are empty for an event of no site. */
export type Sites = { top: string; frame: string };

const MEMO_SIZE = 1000;
const memo = new Map<string, string>();

/** A log names the same few origins over and over, and parsing one costs more than the rest of a summary. */
function knownSiteOf(origin: string): string {
  if (memo.size > MEMO_SIZE) memo.clear();
  const site = memo.get(origin) ?? siteOf(origin);
  memo.set(origin, site);
  return site;
}

export function sitesOf(event: AuditEvent): Sites {
  if ('top_origin' in event) return { top: knownSiteOf(event.top_origin), frame: knownSiteOf(event.origin) };
  const origin = event.kind === 'setting' ? event.origin : undefined;
  const site = event.kind === 'removal' ? (event.site ?? '') : knownSiteOf(origin ?? '');
  return { top: site, frame: site };
}

export function isOfSite(event: AuditEvent, site: string): boolean {
  const { top, frame } = sitesOf(event);
  return top === site || frame === site;
}
