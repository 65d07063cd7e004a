import { once } from '../protocol/once';
import { type Finding, matchesOf, spanOf } from './finding';
import { withoutInvisible } from './hidden-characters';
import { WAYS } from './instruction-patterns';

/** A space stands for any short run of white space or emphasis. */
const spaced = (pattern: string) => pattern.replaceAll(' ?', String.raw`\s?`).replaceAll(' ', String.raw`[\s*_]{1,40}`);

// A worker pays only for the patterns whose cue it has met.
const DETECTORS = WAYS.map(([kind, confidence, cue, patterns]) => ({
  kind,
  confidence,
  cue: new RegExp(spaced(cue), 'i'),
  pattern: once(() => new RegExp(spaced(patterns.join('|')), 'gi')),
}));

const LOOKALIKES = 'аеорсухіѕјԁοινα';
const LATIN = 'aeopcyxisjdoiva';

/** The text as a model would take it: tag characters as the letters they copy, and lookalikes as Latin. */
function unmasked(text: string): string {
  if (!/[^\t-\r -\u00ac\u00ae-\u02af]/.test(text)) return text;
  const untagged = text
    .replace(/(?<!\udb40.)(?=\udb40)/g, ' ')
    .replace(/\udb40[\udc20-\udc7e]/g, (tag) => String.fromCharCode(tag.charCodeAt(1) - 0xdc00));
  return withoutInvisible(untagged)
    .replace(/[\uff01-\uff5e]|\ud835[\udc00-\udfff]/g, (styled) => styled.normalize('NFKC'))
    .replace(/[\u0370-\u052f]/g, (letter) => LATIN[LOOKALIKES.indexOf(letter.toLowerCase())] ?? letter);
}

function findPlain(text: string): Finding[] {
  const findings: Finding[] = [];
  for (const { kind, confidence, cue, pattern } of DETECTORS) {
    if (!cue.test(text)) continue;
    for (const match of matchesOf(pattern(), text)) findings.push({ kind, confidence, span: spanOf(match) });
  }
  return findings.sort((a, b) => a.span[0] - b.span[0]);
}

/** Text that tries to turn the agent against the person. A masked finding spans the whole text. */
export function findInstructions(text: string): Finding[] {
  if (text.length < 5 || !/[^\w.,@/:-]|_.*_/.test(text)) return [];
  const findings = findPlain(text);
  const plain = unmasked(text);
  const masked = plain === text ? [] : findPlain(plain);
  if (masked.length <= findings.length) return findings;
  return masked.map((found) => ({ ...found, span: [0, text.length] }));
}
