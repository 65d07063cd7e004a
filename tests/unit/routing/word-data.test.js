import { expect, test } from 'vitest';
import { compileWordData } from '../../../scripts/word-data/compile';
import { neighbourhoodOf, neighboursOf } from '../../../src/routing/neighbours';
import { termsOf } from '../../../src/routing/terms';
import { loadWordData } from '../../../src/routing/word-data';
import { words } from './catalogs';

const { buffer } = compileWordData();

test('the word data adds less than 3 MB to the package', () => {
  expect(buffer.byteLength).toBeLessThan(3_000_000);
});

test.each([
  ['empty', new ArrayBuffer(0), /header/],
  ['of another kind', new TextEncoder().encode('<!doctype html>').buffer, /header/],
  ['cut short', buffer.slice(0, -1), /vectors/],
])('word data that is %s is refused with the cause', (_case, bytes, cause) => {
  expect(() => loadWordData(bytes)).toThrow(cause);
});

test('the neighbours of a word are the words of like meaning', () => {
  const placed = termsOf('doctor banana guitar invoice').map((term) => ({ term, vector: words.vectorOf(term) }));
  const near = (word) => neighboursOf(neighbourhoodOf(placed), words.vectorOf(word)).map(({ term }) => term);
  expect(near('physician')).toEqual(['doctor']);
  expect(near('violin')).toEqual(['guitar']);
});

test('names in any style give the same terms', () => {
  for (const name of ['exportPDFInvoices', 'export_pdf_invoice', 'Export-PDF.invoices']) {
    expect(termsOf(name)).toEqual(['export', 'pdf', 'invoic']);
  }
});
