// Puts records into OTLP's JSON, under OpenTelemetry's attribute names where it has them.
import { JsonLogsSerializer } from '@opentelemetry/otlp-transformer';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { version } from '../../../package.json';
import type { Labels } from '../../protocol/forwarding';
import type { Bytes } from '../format/bytes';
import { callsOf } from '../format/counting';
import type { AuditEvent, Decision, Kept } from '../format/event';
import { sitesOf } from '../format/event-sites';
import { ATTRIBUTES, type RecordType } from '../format/forwarded';

type Attributes = Record<string, string | number | undefined>;

/** `event` is the one that `body` holds, if it holds one. */
export type LogRecord = { type: RecordType; body: string; event?: AuditEvent };

const SCOPE = { name: 'hatchway', version };
const SEVERITY = { INFO: 9, WARN: 13 } as const;

const present = (attributes: Attributes) =>
  Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined && value !== ''));

const textOf = (kept?: Kept) => (kept?.value === undefined ? kept?.excerpt : JSON.stringify(kept.value));

const nameOf = (decider: Decision['decided_by']) => ('id' in decider ? decider.id : decider.by);

function callAttributes(event: AuditEvent): Attributes {
  if (event.kind === 'outcome') {
    const error = event.status === 'EXECUTED' ? undefined : event.status;
    return { 'gen_ai.tool.call.result': textOf(event.result), 'error.type': error };
  }
  if (event.kind === 'refusals') {
    const { count, verdict, risk, decidedBy } = callsOf(event) ?? {};
    return {
      'gen_ai.tool.call.arguments': textOf(event.input),
      'hatchway.count': count,
      'hatchway.risk': risk,
      'hatchway.verdict': verdict,
      'hatchway.action': 'refuse',
      'hatchway.decided_by': decidedBy && nameOf(decidedBy),
      'hatchway.managed_ruleset': event.managed_ruleset,
    };
  }
  if (event.kind !== 'decision') return {};
  return {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.call.id': String(event.seq),
    'gen_ai.tool.call.arguments': textOf(event.input),
    'mcp.method.name': 'tools/call',
    'hatchway.risk': event.risk,
    'hatchway.verdict': event.verdict,
    'hatchway.action': event.action,
    'hatchway.decided_by': nameOf(event.decided_by),
    'hatchway.managed_ruleset': event.managed_ruleset,
  };
}

function eventAttributes(event: AuditEvent): Attributes {
  const member = (name: string): string | undefined => Reflect.get(event, name)?.toString();
  return {
    [ATTRIBUTES.seq]: event.seq,
    'hatchway.hash': event.hash,
    'hatchway.prev': event.prev,
    'hatchway.kind': event.kind,
    'hatchway.site': sitesOf(event).top,
    'hatchway.status': member('status'),
    'hatchway.reason_code': member('reason_code'),
    'hatchway.ruleset': member('ruleset'),
    'gen_ai.tool.name': member('tool'),
    'gen_ai.tool.call.id': member('call'),
    'gen_ai.agent.name': member('agent'),
    ...callAttributes(event),
  };
}

function isWarning(event?: AuditEvent): boolean {
  if (event?.kind === 'decision') return event.action === 'refuse' || event.verdict === 'warn';
  return event?.kind === 'unguarded' || event?.kind === 'refusals';
}

const hrTime = (ms: number): [number, number] => [Math.floor(ms / 1000), (ms % 1000) * 1e6];

export function requestOf(records: LogRecord[], fingerprint: string, labels: Labels, now: number): Bytes {
  const resource = resourceFromAttributes(
    present({
      'service.name': 'hatchway',
      'service.version': version,
      [ATTRIBUTES.install]: fingerprint,
      'host.name': labels.device,
      'user.name': labels.person,
    }),
  );
  const logs = records.map(({ type, body, event }) => {
    const severityText = isWarning(event) ? 'WARN' : 'INFO';
    return {
      resource,
      instrumentationScope: SCOPE,
      eventName: `hatchway.${event?.kind ?? type}`,
      hrTime: hrTime(event ? Date.parse(event.time) : now),
      hrTimeObserved: hrTime(now),
      severityText,
      severityNumber: SEVERITY[severityText],
      body,
      attributes: present({ [ATTRIBUTES.type]: type, ...(event && eventAttributes(event)) }),
      droppedAttributesCount: 0,
    };
  });
  return JsonLogsSerializer.serializeRequest(logs) as Bytes;
}
