import { countrySpecs, isValidIBAN } from 'ibantools';
import type { Finding } from './finding';

const CANDIDATE = /(?<![a-z0-9])([a-z]{2})\d\d(?:[ -]?[a-z0-9]){11,30}/gi;

/** The first `count` letters and digits of a text, with the separators between them. */
function lead(text: string, count: number): string {
  let end = 0;
  for (let seen = 0; seen < count && end < text.length; end++) if (!' -'.includes(text.charAt(end))) seen++;
  return text.slice(0, end);
}

export function findIbans(text: string): Finding[] {
  const findings: Finding[] = [];
  CANDIDATE.lastIndex = 0;
  for (let match = CANDIDATE.exec(text); match; match = CANDIDATE.exec(text)) {
    const iban = lead(match[0], countrySpecs[match[1]?.toUpperCase() ?? '']?.chars ?? 0);
    const end = match.index + iban.length;
    const valid = iban !== '' && !/\w/.test(text.charAt(end)) && isValidIBAN(iban.replace(/[ -]/g, '').toUpperCase());
    if (valid) findings.push({ kind: 'iban', confidence: 0.95, span: [match.index, end] });
    CANDIDATE.lastIndex = valid ? end : match.index + 4;
  }
  return findings;
}
