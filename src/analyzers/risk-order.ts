import type { Risk } from '../protocol/tool';

/** An unknown tool may be anything, so it ranks above a write. */
export const RISKS_ASCENDING: Risk[] = ['READ', 'WRITE', 'UNKNOWN', 'CONSEQUENTIAL'];

export function isRiskier(a: Risk, b: Risk): boolean {
  return RISKS_ASCENDING.indexOf(a) > RISKS_ASCENDING.indexOf(b);
}
