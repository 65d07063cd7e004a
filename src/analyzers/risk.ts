import type { Json } from '../protocol/json';
import type { RiskReceipt } from '../protocol/signals';
import type { ToolDefinition } from '../protocol/tool';
import { hintsOf } from './hints';
import { type Lookup, raisesOf } from './risk/arguments';
import { DOES, type Evidence, riskOf } from './risk/effects';
import { judge } from './risk/judge';
import { isRiskier } from './risk-order';

type Assessment = Pick<RiskReceipt, 'risk' | 'confidence' | 'reason'>;

const CONFIDENCE: Record<Evidence['part'], number> = {
  name: 0.9,
  form: 0.85,
  title: 0.8,
  description: 0.75,
  input: 0.7,
};
const BY: Record<Evidence['part'], string> = {
  name: 'its name',
  title: 'its title',
  description: 'its description',
  input: 'the input it takes',
  form: 'its form',
};

function assessmentOf({ effect, words, part }: Evidence): Assessment {
  return {
    risk: riskOf(effect),
    confidence: effect === 'vague' ? 0.5 : CONFIDENCE[part],
    // The words are the lexicon's own, so a site cannot put its text into a reason.
    reason: `By ${BY[part]}${words ? ` (“${words}”)` : ''}, this tool ${DOES[effect]}.`,
  };
}

/** A hint raises a finding or stands in for a missing one. It never lowers one. */
function assess(definition: ToolDefinition): Assessment {
  const evidence = judge(definition);
  const found = evidence && assessmentOf(evidence);
  const hints = hintsOf(definition);
  if (found?.risk !== 'CONSEQUENTIAL' && hints.includes('consequential')) {
    return { risk: 'CONSEQUENTIAL', confidence: 0.9, reason: 'The site marks this tool as consequential.' };
  }
  if (found?.risk === 'READ' && hints.includes('not_read_only')) {
    return { risk: 'WRITE', confidence: 0.7, reason: 'The site says that this tool does more than read.' };
  }
  if (found) return found;
  if (hints.includes('read_only') && definition.form?.method !== 'post') {
    return {
      risk: 'READ',
      confidence: 0.5,
      reason: 'The site says that this tool only reads, and nothing says otherwise.',
    };
  }
  return { risk: 'UNKNOWN', confidence: 0, reason: 'Hatchway cannot tell from its definition what this tool does.' };
}

/** The risk of a tool, whatever its arguments. */
export function assessDefinition(definition: ToolDefinition, digest: string): RiskReceipt {
  return { analyzer: 'risk', version: 1, digest, ...assess(definition) };
}

/** The risk of one call: `base`, unless the arguments raise it. `lookup` gives the risk of the document's other tools. */
export function assessCall(definition: ToolDefinition, base: RiskReceipt, input: Json, lookup: Lookup): RiskReceipt {
  if (base.risk === 'CONSEQUENTIAL') return base;
  return raisesOf(definition, base.risk, input, lookup).reduce<RiskReceipt>(
    (worst, raise) => (isRiskier(raise.risk, worst.risk) ? { ...base, ...raise, confidence: 0.8 } : worst),
    base,
  );
}
