import type { AuditEvent } from './event';
import { sitesOf } from './event-sites';
import { callOf, isOpen, statusSetBy } from './row';

/** `call` is the seq of its decision. `install` is given for a fleet. */
export type CutCall = { call: number; tool: string; site: string; install?: string };

/** Finds, in one pass over a file's events, the calls whose start or whose rest lies outside it. */
export class CutCalls {
  private readonly lackingStart = new Map<string, CutCall>();
  private readonly open = new Map<string, CutCall>();
  private install: string | undefined;
  /** The first and last seq of each unbroken run of the events so far. */
  private runs: [number, number][] = [];

  /** Before the events of another install, whose seqs are its own. */
  beginLog(install: string): void {
    this.install = install;
    this.runs = [];
  }

  add(event: AuditEvent): void {
    const run = this.runs.at(-1);
    if (run?.[1] === event.seq - 1) run[1] = event.seq;
    else this.runs.push([event.seq, event.seq]);

    const call = callOf(event);
    if (call === undefined || !('tool' in event)) return;
    const key = `${this.install} ${call}`;
    const described = () => ({ call, tool: event.tool, site: sitesOf(event).top, install: this.install });
    if (!this.has(call)) this.lackingStart.set(key, described());
    const status = statusSetBy(event);
    const isRecheck = event.kind === 'decision' && event.via === 'recheck';
    if (isOpen(status) && !isRecheck) this.open.set(key, described());
    else if (status) this.open.delete(key);
  }

  all(): { start: CutCall[]; rest: CutCall[] } {
    return { start: [...this.lackingStart.values()], rest: [...this.open.values()] };
  }

  /** From the newest, since most events follow their decision closely. */
  private has(seq: number): boolean {
    return seq <= (this.runs.findLast(([first]) => first <= seq)?.[1] ?? 0);
  }
}
