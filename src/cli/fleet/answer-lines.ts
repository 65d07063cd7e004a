// The answers to an admin's questions, for each way of printing them.
import type { Answers } from '../../log/format/fleet/answers';
import { counted } from '../terminal';
import { type FleetReview, installName } from './review';

const LINES_PER_ANSWER = 25;

function section(heading: string, lines: string[]): string[] {
  const rest = lines.length - LINES_PER_ANSWER;
  const shown = lines.length ? lines.slice(0, LINES_PER_ANSWER) : ['    none'];
  return ['', heading, ...shown, ...(rest > 0 ? [`          and ${rest} more; --json lists all`] : [])];
}

export function printedAnswers(answers: Answers, { installs }: FleetReview): { members: object; lines: string[] } {
  const byKey = new Map(installs.map((install) => [install.fingerprint, install]));
  const who = (fingerprint: string) => installName(byKey.get(fingerprint) ?? { fingerprint, labels: {} });
  const members = {
    denied: answers.denied.all(),
    approved: answers.approved.all(),
    unguarded: answers.unguarded.all(),
    no_site_access: [...answers.withoutSiteAccess].map(([install, since]) => ({ install, since })),
    paused: answers.paused((install) => Date.parse(byKey.get(install)?.last_heard ?? '')),
    rulesets: [...answers.rulesets].map(([install, inForce]) => ({ install, ...inForce })),
  };
  const line = (count: number, text: string) => `${String(count).padStart(8)}  ${text}`;
  const ofTool = (row: { count: number; tool: string; site: string; install: string }, note: string) =>
    line(row.count, `${row.tool} on ${row.site}${note}: ${who(row.install)}`);
  const users = new Map<string, string[]>();
  for (const { install, own, managed } of members.rulesets) {
    const names = [
      own && `own ${own.name ?? ''} ${own.version.slice(0, 12)}`,
      managed ? `managed ${managed.name ?? ''} ${managed.version.slice(0, 12)}` : 'no managed ruleset',
    ];
    for (const name of names) if (name) users.set(name, [...(users.get(name) ?? []), install]);
  }
  const some = (all: string[]) => (all.length > 3 ? counted(all.length, 'install') : all.map(who).join('; '));
  const lines = [
    ...section(
      'Denied',
      members.denied.map((row) => ofTool(row, `, by ${row.by}`)),
    ),
    ...section(
      'Approved',
      members.approved.map((row) => ofTool(row, row.passkey ? ', with a passkey' : '')),
    ),
    ...section('Unguarded', [
      ...members.no_site_access.map(
        ({ since, install }) => `          site access is off since ${since}: ${who(install)}`,
      ),
      ...members.unguarded.map((row) => ofTool(row, ` (${row.cause})`)),
    ]),
    ...section(
      'Paused',
      members.paused.map(({ origin, since, install }) => `          ${origin} since ${since}: ${who(install)}`),
    ),
    ...section(
      'Rulesets in force',
      [...users]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([name, all]) => line(all.length, `${name}: ${some(all)}`)),
    ),
  ];
  return { members, lines };
}
