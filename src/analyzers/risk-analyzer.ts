import type { RiskScan } from '../protocol/signals';
import type { ToolDefinition } from '../protocol/tool';
import type { Model } from './model/model';
import { classOf } from './risk/classes';

/**
 * Raise this with any change to the model, or to what the analyzers find in a definition. Stored answers of another
 * version are not used, and pins of another version are judged anew.
 */
export const ANALYZER_VERSION = 2;

/**
 * Gives the risk of a tool, whatever its arguments. An operation of which only the name is known is judged as
 * `{ name, description: '' }`.
 */
export type RiskAnalyzer = (definition: ToolDefinition, digest: string) => Promise<RiskScan>;

export function riskAnalyzer(model: Model): RiskAnalyzer {
  return async (definition, digest) => ({
    analyzer: 'risk',
    version: ANALYZER_VERSION,
    digest,
    ...classOf(definition, await model(definition)),
  });
}

/** Stands in for the answer of a model that cannot run. It has no version, so it is never kept or compared. */
export function unjudged(digest: string): RiskScan {
  const reason = 'Hatchway could not load the model that tells what a tool does.';
  return { analyzer: 'risk', version: 0, digest, risk: 'UNKNOWN', confidence: 0, reason };
}

export const isJudged = ({ version }: RiskScan) => version > 0;
