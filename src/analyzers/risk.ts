import type { Json } from '../protocol/json';
import type { RiskReceipt } from '../protocol/signals';
import type { Risk, ToolDefinition } from '../protocol/tool';

/** The risk of a tool, whatever its arguments. */
export function assessDefinition(_definition: ToolDefinition, digest: string): RiskReceipt {
  return {
    analyzer: 'risk',
    version: 1,
    digest,
    risk: 'UNKNOWN',
    confidence: 0,
    reason: 'Hatchway cannot tell what it does.',
  };
}

export function assessCall(
  _definition: ToolDefinition,
  base: RiskReceipt,
  _input: Json,
  _lookup: (name: string) => Risk | undefined,
): RiskReceipt {
  return base;
}
