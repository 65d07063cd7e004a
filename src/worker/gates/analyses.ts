import type { Sealed } from '../../store/sealed';
import { type Analysis, analyze } from './known-tool';

const NAME = 'analyses';
/** Enough for two pages that are not routed. A waking worker decrypts them all. */
const MOST = { analyses: 64, characters: 2000 };

export type Analyses = ReturnType<typeof openAnalyses>;

/**
 * Hands what the analyzers made of the latest definitions on to the next worker, in which their first run is slow.
 * An update of the extension begins a new session, so none is older than the analyzers.
 */
export function openAnalyses(sealed: Sealed) {
  const texts = new Map(sealed.take<[string, string][]>(NAME)[0]);
  const save = () => sealed.saveSoon(NAME, () => [...texts]);

  const remembered: typeof analyze = (definition, digest) => {
    const known = texts.get(digest);
    if (known) return JSON.parse(known) as Analysis;
    const analysis = analyze(definition, digest);
    const text = JSON.stringify(analysis);
    if (text.length > MOST.characters) return analysis;
    texts.set(digest, text);
    for (const [oldest] of texts) if (texts.size > MOST.analyses) texts.delete(oldest);
    save();
    return analysis;
  };

  return {
    analyze: remembered,
    forget(): void {
      texts.clear();
      save();
    },
  };
}
