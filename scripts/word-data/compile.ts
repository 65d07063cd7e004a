import { readFileSync } from 'node:fs';
import actions from '../../rules/routing/actions.json';
import common from '../../rules/routing/common-words.json';
import things from '../../rules/routing/things.json';
import { termsOf } from '../../src/routing/terms';
import { encodeWordData, type WordGroup } from '../../src/routing/word-data';

export const VECTORS_FOLDER = new URL('../../rules/routing/vectors/', import.meta.url);

/** Joins the word lists and the committed vectors into the one file that the worker loads. */
export function compileWordData(): Uint8Array<ArrayBuffer> {
  const header = {
    groups: [
      ...actions.reads.map((group) => compileGroup('read', group)),
      ...actions.changes.map((group) => compileGroup('change', group)),
      ...things.map((group) => compileGroup('thing', group)),
    ],
    fillers: common.fillers.flatMap((line) => line.split(' ')),
    vague: common.vague.flatMap(termsOf),
    vocabulary: readFileSync(new URL('vocabulary.txt', VECTORS_FOLDER), 'utf8').trim().split(/\s+/).join(' '),
  };
  return encodeWordData(header, readFileSync(new URL('vectors.bin', VECTORS_FOLDER)));
}

function compileGroup(kind: WordGroup['kind'], group: { words: string; cues: string }): WordGroup {
  const compile = (list: string) => [...new Set(list.split(',').map((phrase) => termsOf(phrase).join(' ')))];
  return { kind, words: compile(group.words), cues: compile(group.cues) };
}
