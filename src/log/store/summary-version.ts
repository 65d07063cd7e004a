import { digestOfText } from '../../protocol/digest';
import { VOCABULARY } from '../format/row-words';

/**
 * Summaries of another version are made anew. Raise the number when `summarize` or `indexWords` would give something
 * else for the same events. A change of the rows' wording makes a new version by itself.
 */
export const SUMMARY_VERSION = `2 ${digestOfText(VOCABULARY).slice(0, 8)}`;
