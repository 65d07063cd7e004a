import { expect, test, vi } from 'vitest';
import { labelText } from '../../../src/panel/activity/label-text';
import { shortfallText } from '../../../src/panel/learning/wording';
import { searchTools } from '../../../src/panel/tools/search-tools';

vi.mock('../../../src/panel/kit/text', () => ({ t: (...parts) => parts.join(' '), plural: vi.fn() }));

test.each(['precision', 'recall'])('a %s with nothing to divide by is not told as 0', (measure) => {
  expect(shortfallText({ measure, needed: 0.8, actual: null })).toBe(`learning_no_${measure} 80`);
  expect(shortfallText({ measure, needed: 0.8, actual: 0 })).toBe(`learning_needs_${measure} 80 0`);
});

test('a label does not say that a rejected call ran', () => {
  expect(labelText('should_not_have_run', 'REJECTED')).toBe('activity_label_unrun_should_not_have_run');
  expect(labelText('should_not_have_run', 'FAILED')).toBe('activity_label_should_not_have_run');
});

test('the catalog is sorted by name, after the tools that need attention', () => {
  const tools = ['b_10', 'a', 'b_2'].map((name) => ({ name, signals: [] }));
  const sorted = searchTools([...tools, { name: 'z', signals: [], change: 'material' }], '');
  expect(sorted.map(({ name }) => name)).toEqual(['z', 'a', 'b_2', 'b_10']);
});
