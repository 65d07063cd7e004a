export type Span = [number, number];

/** Something found in one text. */
export type Finding = { kind: string; confidence: number; span: Span };

export function spanOf(match: RegExpExecArray): Span {
  return [match.index, match.index + match[0].length];
}

/** The matches of a global pattern that cannot match nothing. Unlike `matchAll`, it does not copy the pattern. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** Puts `mark` in place of each span. Spans that overlap share one mark. */
export function replaceSpans(text: string, spans: Span[], mark: string): string {
  let output = '';
  let done = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start >= done) output += text.slice(done, start) + mark;
    done = Math.max(done, end);
  }
  return output + text.slice(done);
}
