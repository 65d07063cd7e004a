import type { AuditEvent } from './event';

/** A definition's digest and the origin that offered it. */
export type DefinitionKey = [digest: string, origin: string];

export function definitionsNamedBy(event: AuditEvent): DefinitionKey[] {
  if (!('definition' in event)) return [];
  const digests = event.kind === 'definition_change' ? [event.definition, event.previous] : [event.definition];
  return digests.map((digest) => [digest, event.origin]);
}

export function distinctDefinitions(events: AuditEvent[]): DefinitionKey[] {
  return [...new Map(events.flatMap(definitionsNamedBy).map((key) => [key.join(' '), key])).values()];
}

export function rulesetsNamedBy(event: AuditEvent): string[] {
  if (!('ruleset' in event) || !event.ruleset) return [];
  const isRuled = event.kind === 'decision' || event.kind === 'refusals';
  const other = isRuled ? event.managed_ruleset : event.kind === 'ruleset' && event.previous;
  return other ? [event.ruleset, other] : [event.ruleset];
}
