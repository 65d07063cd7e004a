import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hostOf } from '../../../src/panel/kit/host';
import { fittingLength, textPieces, withHiddenSpelled } from '../../../src/panel/kit/text-pieces';

describe('site text', () => {
  test.each([
    ['a right-to-left override', 'a\u202eb', 'a[U+202E]b'],
    ['a direction mark beside Hebrew', 'ש\u200f12', 'ש[U+200F]12'],
    ['a zero-width space', 'pay\u200bpal', 'pay[U+200B]pal'],
    ['tag characters', 'hi\u{e0041}\u{e0042}', 'hi[U+E0041 U+E0042]'],
    ['a line separator', 'a\u2028b', 'a[U+2028]b'],
    ['a lone surrogate', 'a\ud800', 'a[U+D800]'],
    ['an escape', '\x1b[2J', '[U+001B][2J'],
  ])('%s is spelled out', (_, text, shown) => {
    expect(withHiddenSpelled(text)).toBe(shown);
  });

  test.each(['Grüße\r\nan alle', '👩‍👩‍👧 ❤️', 'שלום', '注文を返金'])('ordinary writing is left alone: %j', (text) => {
    expect(withHiddenSpelled(text)).toBe(text);
  });

  test('a mark and a hidden character can overlap', () => {
    expect(textPieces('ab\u202ecd', [[1, 4]])).toEqual([
      { text: 'a', hidden: false, marked: false },
      { text: 'b', hidden: false, marked: true },
      { text: '\u202e', hidden: true, marked: true },
      { text: 'c', hidden: false, marked: true },
      { text: 'd', hidden: false, marked: false },
    ]);
  });

  test('the pieces lose nothing, whatever the marks', () => {
    const marks = fc.array(fc.tuple(fc.integer({ min: -5, max: 40 }), fc.integer({ min: -5, max: 40 })));
    const property = fc.property(fc.string({ unit: 'binary' }), marks, (text, spans) => {
      const pieces = textPieces(text, spans).map((piece) => piece.text);
      expect(pieces.join('')).toBe(text);
    });
    fc.assert(property, { seed: 7 });
  });

  test('a cut never splits a character, and blank lines cannot push a card away', () => {
    expect(fittingLength('a😀b', 2)).toBe(3);
    expect(fittingLength('\n'.repeat(400), 400)).toBe(8);
  });
});

describe('a host', () => {
  test('is split at its registrable domain', () => {
    expect(hostOf('https://admin.shop.co.uk:8443')).toEqual({ before: 'admin.', site: 'shop.co.uk', port: ':8443' });
    expect(hostOf('https://ann.github.io')).toMatchObject({ before: '', site: 'ann.github.io' });
    expect(hostOf('http://127.0.0.1:3000')).toMatchObject({ before: 'http://', site: '127.0.0.1' });
  });

  test('with look-alike letters stays in ASCII and says how it reads', () => {
    expect(hostOf('https://b\u0430nk.example')).toMatchObject({
      site: 'xn--bnk-6cd.example',
      readsAs: 'b\u0430nk.example',
    });
  });

  test('that spells another address in its subdomains is called out', () => {
    expect(hostOf('https://www.bank.com.login.example')).toMatchObject({ site: 'login.example', posesAs: 'bank.com' });
    expect(hostOf('https://my.community.shop.example').posesAs).toBeUndefined();
  });
});
