// Anything that a site, an agent or a file wrote goes through `SiteText`. It stays text, stands on a tint that
// Hatchway's own words never have, shows hidden characters by their code points, and says when it is cut.
import { useState } from 'preact/hooks';
import { Button } from './buttons';
import { plural, t } from './text';
import { codePoints, fittingLength, type Piece, type Span, textPieces } from './text-pieces';

const LISTED_CODE_POINTS = 3;
// Drawing a megabyte at once would freeze the panel, so each press shows more.
const GROWTH = 20;

type Props = {
  text: string;
  /** A quoted paragraph, rather than words within a line. */
  block?: boolean;
  /** Monospaced, for names and JSON. */
  code?: boolean;
  /** About how many characters show at first. */
  limit?: number;
  /** It says that it is cut but has no button for the rest: for use inside a button or a summary. */
  fixed?: boolean;
  marks?: Span[];
};

export function SiteText({ text, block, code, limit = 400, fixed, marks = [] }: Props) {
  const [factor, setFactor] = useState(1);
  const length = fittingLength(text, limit * factor);
  const rest = text.length - length;
  return (
    <span class={block ? undefined : 'site-line'}>
      <span class={`site-text ${block ? 'block' : ''} ${code ? 'code' : ''}`} dir={code ? 'ltr' : 'auto'}>
        {textPieces(text.slice(0, length), marks).map(drawPiece)}
        {rest > 0 && '…'}
      </span>
      {rest > 0 && ' '}
      {rest > 0 && fixed && <span class="own-word small">{plural('kit_cut', rest)}</span>}
      {rest > 0 && !fixed && (
        <Button kind="link" onPress={() => setFactor(factor * GROWTH)}>
          {plural('kit_show_rest', rest)}
        </Button>
      )}
    </span>
  );
}

/** A tool's name, or another short identifier of a site's. */
export function ToolName({ name }: { name: string }) {
  return <SiteText text={name} code fixed limit={128} />;
}

function drawPiece({ text, hidden, marked }: Piece) {
  if (!hidden) return marked ? <mark>{text}</mark> : text;
  const points = codePoints(text);
  return (
    <span class="hidden-character" title={t('kit_hidden_character')}>
      {points.length > LISTED_CODE_POINTS ? t('kit_hidden_run', points.length, points[0] ?? '') : points.join(' ')}
    </span>
  );
}
