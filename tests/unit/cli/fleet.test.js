import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import balanced from '../../../rules/presets/balanced.json';
import { link } from '../../../src/log/format/chain';
import { installFingerprint } from '../../../src/log/store/install-key';
import { sampleLog } from '../../browser/support/sample-log';
import { decision, SHOP } from '../log/drafts';
import { forwardedLog } from '../log/forwarded-log';
import { exportText, keptLog, times } from '../log/support';
import { hatchway, saved } from './support';

const DAY = 86_400_000;

async function asJson(...args) {
  const { code, stdout } = await hatchway(...args, '--json');
  return { code, ...JSON.parse(stdout) };
}
const findingsOf = ({ installs }) =>
  installs.flatMap(({ findings }) => findings.map(({ kind, seqs }) => [kind, seqs?.first, seqs?.last]));

function folderOf(files) {
  const folder = join(dirname(saved('')), 'logs');
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Nine events, forwarded three at a time. */
async function threeBatches(options) {
  const it = await forwardedLog(options);
  for (const _ of times(3, String)) await it.add(...times(3, () => decision())).then(it.flush);
  return it;
}

/** The collector's file, after `change` has had its way with the list of each request's records. */
function tampered({ collector }, change) {
  const requests = collector.lines.map((line) => JSON.parse(line));
  change(requests.map(({ resourceLogs }) => resourceLogs[0].scopeLogs[0].logRecords));
  return saved(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
}

describe('verify', () => {
  test('groups a folder of exports and collector files by install, in any order, and ignores duplicates', async () => {
    const [one, two] = [await threeBatches({ labels: { device: 'LT-1', person: 'made-up' } }), await sampleLog()];
    const foreign = '{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"body":{"stringValue":"other"}}]}]}]}';
    const review = await asJson(
      'verify',
      folderOf({
        'a.jsonl': [foreign, ...one.collector.lines.toReversed(), one.collector.lines[0]].join('\n'),
        'people/one.json': await exportText(one.db, { labels: { device: 'LT-1' } }),
        'people/two.json': await exportText(two.db),
        '.DS_Store': 'x',
        'notes.txt': 'x',
      }),
    );
    expect(review).toMatchObject({ code: 0, intact: true, files: [{ message: expect.stringContaining('Not read') }] });
    expect(review.installs).toMatchObject([
      { fingerprint: await installFingerprint(one.db), labels: { device: 'LT-1' }, events: 9, duplicates: 12 },
      { events: await two.db.events.count(), duplicates: 0 },
    ]);
  });

  test.each([
    ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE and no BOM', (text) => Buffer.from(text, 'utf16le').swap16()],
    ['the zeros that a rotation leaves at its start', (text) => '\0'.repeat(4097) + text],
    ['two requests in one line', (text) => text.replace('\n', '')],
    ['a request that was cut off and sent again', (text) => text.slice(0, 300) + text],
    ['a BOM where two files were joined', (text) => text.replace('\n', '\n\ufeff')],
    ['a last line that is being written', (text) => `${text}{"resourceLogs":[{"res`],
  ])("reads a collector's file with %s", async (_, save) => {
    const { collector } = await threeBatches();
    expect(await asJson('verify', saved(save(collector.file())))).toMatchObject({ code: 0, events: 9 });
  });

  test("the first line of a collector's file that has invalid bytes is named, and the other lines are read", async () => {
    const { collector } = await threeBatches();
    const foreign = (encoding, name) => Buffer.from(`{"resourceLogs":[],"host":"${name}"}\n`, encoding);
    const verified = (line) => asJson('verify', saved(Buffer.concat([line, line, Buffer.from(collector.file())])));
    const review = await verified(foreign('latin1', 'Jürgen'));
    expect(review.events).toBe(9);
    expect(JSON.stringify(review).match(/Line \d is not valid UTF-8/g)).toEqual(['Line 1 is not valid UTF-8']);
    expect(JSON.stringify(await verified(foreign('utf8', 'J\ufffdrgen')))).not.toContain('not valid');
  });

  const edit = (record, from, to) => {
    record.body.stringValue = record.body.stringValue.replace(from, to);
  };
  test.each([
    ['a record that was dropped', (all) => all[1].splice(2, 1), [['gap', 5, 5]]],
    ['the last record dropped', (all) => all[2].pop(), [['gap', 9, 9]]],
    ['a whole batch dropped', (all) => all[1].splice(0), [['gap', 4, 6]]],
    ['an edit of an event without its input', (all) => edit(all[1][2], '"allow"', '"deny"'), [['edit', 5, 5]]],
    ['a seal dropped', (all) => all[1].shift(), [['edit', 4, 6]]],
    ['an edit of the labels', (all) => edit(all[0][0], 'LT-1', 'LT-2'), [['edit'], ['edit', 1, 3]]],
  ])('names %s', async (_, change, expected) => {
    const review = await asJson('verify', tampered(await threeBatches({ labels: { device: 'LT-1' } }), change));
    expect([review.code, findingsOf(review).map((found) => found.filter(Boolean))]).toEqual([1, expected]);
  });

  test('names a fork, where a restored profile has gone on differently', async () => {
    const it = await threeBatches();
    await it.db.events.put(link(await it.db.events.get(8), decision({ tool: 'other' }), it.clock.now));
    const review = await asJson('verify', saved(it.collector.file()), saved(await exportText(it.db)));
    expect([review.code, findingsOf(review)]).toEqual([1, [['fork', 9, 9]]]);
  });

  test.each([
    ['edited', (db) => db.events.update(2, { tool: 'other' }), 'edit'],
    ['deleted', (db) => db.events.delete(2), 'gap'],
  ])("names an event that was %s in the browser's database before it was sent", async (_, change, kind) => {
    const it = await forwardedLog();
    await it.add(...times(3, () => decision()));
    await change(it.db);
    await it.flush();
    expect(findingsOf(await asJson('verify', saved(it.collector.file())))).toEqual([[kind, 2, 2]]);
  });

  test('names an erasure, and an install that has gone quiet, and neither is a break', async () => {
    const [quiet, eraser] = [await threeBatches(), await forwardedLog()];
    await eraser.add(decision(), decision());
    eraser.clock.now += 8 * DAY;
    await eraser.command('erase_site', { site: 'shop.example' });
    await eraser.flush();
    const file = saved(quiet.collector.file() + eraser.collector.file());
    const { code, stdout } = await hatchway('verify', file);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /quiet: It has gone quiet[\s\S]*erasure: Events 1 to 2: 2 of .* 2 of them before they were forwarded/,
    );
    expect((await hatchway('verify', file, '--quiet-days', '9')).stdout).not.toContain('quiet');
  });

  test('names a broken export and a damaged line, and still reviews the rest', async () => {
    const it = await threeBatches({ labels: { device: '\x1b[2J' } });
    const broken = (await exportText(it.db)).replace('"allow"', '"deny"');
    const folder = folderOf({ 'a.json': broken, 'b.json': it.collector.lines.toSpliced(1, 0, '{oops').join('\n') });
    const { code, stdout } = await hatchway('verify', folder);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /a\.json: Event 1 was edited[\s\S]*b\.json: Line 2 is damaged[\s\S]*Intact {2}\\u001b\[2J; 9 events/,
    );
  });

  test('reads a rotated file whose first line is damaged, past files of other kinds and one that cannot be opened', async () => {
    const { collector } = await threeBatches();
    const folder = folderOf({
      'a.jsonl.1': `ends here"}\n${collector.file()}`,
      'b.log': 'Started.',
      'c.json': '{"intact":true}',
    });
    const review = await asJson('verify', folder, 'missing.json');
    expect([review.events, review.files.map(({ intact }) => intact)]).toEqual([9, [false, true, true, false]]);
  });

  test('fails an install whose key was not given, and a folder with no log', async () => {
    const { collector } = await threeBatches();
    const review = await asJson('verify', saved(collector.file()), '--key', 'a'.repeat(64));
    expect([review.code, findingsOf(review).map(([kind]) => kind)]).toEqual([1, ['wrong_key', 'quiet']]);
    expect(await hatchway('verify', folderOf({ 'a.txt': '' }))).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('no log'),
    });
  });

  test('of one export prints its labels, which the seal covers', async () => {
    const text = await exportText((await keptLog()).db, { labels: { device: 'LT-1' } });
    expect((await hatchway('verify', saved(text))).stdout).toContain('Labels:   LT-1');
    expect((await hatchway('verify', saved(text.replace('LT-1', 'LT-2')))).stdout).toContain('"labels" was edited');
  });
});

describe('of two installs', () => {
  async function fleet() {
    const [one, two] = [await forwardedLog({ labels: { person: 'made-up' } }, await sampleLog()), await sampleLog()];
    const pause = (origin, value) => ({ kind: 'setting', name: 'pause', origin, value });
    await one.add(
      pause(SHOP, {}),
      pause('https://a.example', {}),
      pause('https://a.example', null),
      pause('https://b.example', { until: 1 }),
      ...['off', 'on', 'off'].map((value) => ({ kind: 'setting', name: 'site_access', value })),
    );
    await one.flush();
    const exported = saved(await exportText(two.db));
    return {
      exported,
      files: [saved(one.collector.file().repeat(2)), exported],
      key: await installFingerprint(one.db),
    };
  }

  test('report says what was denied, who approved what, what is unguarded or paused, and which rules hold', async () => {
    const { files, exported, key } = await fleet();
    const report = await asJson('report', ...files);
    const ofFirst = (rows) => rows.filter(({ install }) => install === key);
    expect(report.calls).toBe(2 * (await asJson('report', exported)).calls);
    expect(ofFirst(report.denied)).toMatchObject([
      { tool: 'wire_money', count: 12 },
      { by: 'no-wires', count: 1 },
    ]);
    expect(ofFirst(report.approved)).toMatchObject([{ count: 1, passkey: false }]);
    expect(ofFirst(report.unguarded)).toMatchObject([{ tool: 'sneak', cause: 'bypass' }]);
    expect(report.no_site_access).toMatchObject([{ install: key }]);
    expect((await hatchway('report', ...files)).stdout).toMatch(/Unguarded\n +site access is off since .* made-up/);
    expect(report.paused).toMatchObject([{ install: key, origin: SHOP }]);
    expect(report.rulesets).toMatchObject([{ own: { name: 'Balanced' } }, { own: { name: 'Balanced' } }]);
    expect((await hatchway('report', ...files)).stdout).toMatch(/Approved\n +1 {2}\w+ on \S+: \w{8} made-up/);
  });

  test("replay tries a ruleset as the team's, beside each person's own, or in their place", async () => {
    const { files } = await fleet();
    const rules = [{ id: 'no-notes', scope: { tools: ['read_note'] }, verdict: 'deny' }];
    const ruleset = saved(JSON.stringify({ ...balanced, rules }));
    const asTeam = await asJson('replay', ...files, ruleset);
    const tools = ({ changes }) => changes.map(({ tool }) => tool);
    expect(tools(asTeam).filter((tool) => tool === 'read_note')).toHaveLength(2);
    expect(tools(asTeam)).not.toContain('wire_money');
    expect(tools(await asJson('replay', ...files, ruleset, '--as', 'own'))).toContain('wire_money');
  });
});
