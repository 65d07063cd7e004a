// Writes the training examples as JSON Lines, summarised by the very code that the product runs.
// train.py runs it, with the folders of the public data and of the model.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseGlossary } from '../src/analyzers/model/glossary';
import { summaryOf } from '../src/analyzers/model/summary';
import { harmInName } from '../src/analyzers/risk/classes';
import { toolEntry } from '../src/cli/tool-file';
import { digestOfText } from '../src/protocol/digest';
import type { JsonObject } from '../src/protocol/json';
import splits from './data/splits.json';

/** `labels` has a letter for each labelling: R, W, C, or D for "depends". */
type Example = { source: 'site' | 'server' | 'written'; group: string; labels: string; tool: JsonObject };

const [data = '', model = ''] = process.argv.slice(2);
const OWN_DATA = new URL('data/', import.meta.url);

const linesOf = (file: string | URL) => readFileSync(file, 'utf8').split('\n').filter(Boolean);
const rowsOf = (file: string) => linesOf(join(data, file)).map((line) => JSON.parse(line));

function siteExamples(): Example[] {
  return rowsOf('site-tools.jsonl').map((tool) => ({
    source: 'site',
    group: tool.group,
    labels: tool.labels.map((label: string) => label[0]).join(''),
    tool,
  }));
}

function serverExamples(): Example[] {
  const lines = linesOf(new URL('model-labelled.tsv', OWN_DATA));
  const unused = new Map(lines.map((line) => line.split('\t') as [string, string]));
  return ['server-tools.jsonl', 'service-actions.jsonl', 'tools.jsonl'].flatMap(rowsOf).flatMap((tool) => {
    const key = digestOfText(`${tool.name}\n${tool.description ?? ''}`).slice(0, 12);
    const labels = unused.get(key);
    unused.delete(key);
    return labels ? { source: 'server', group: tool.group ?? tool.source, labels, tool } : [];
  });
}

/** A parameter is `name`, or `name=one/two` with its choices. */
function schemaOf(parameters: string): JsonObject {
  const fields = parameters.split(',').map((parameter) => parameter.trim().split('='));
  return { properties: Object.fromEntries(fields.map(([name, choices]) => [name, { enum: choices?.split('/') }])) };
}

function writtenExamples(file: string): Example[] {
  let group = '';
  return linesOf(new URL(`model-written/${file}`, OWN_DATA)).flatMap((line) => {
    if (line.startsWith('## ')) group = `${file}/${line.slice(3)}`;
    const [labels = '', name = '', description = '', parameters = ''] = line.split('\t');
    const tool = { name, description, inputSchema: schemaOf(parameters) };
    return /^[RWCD]$/.test(labels) ? { source: 'written', group, labels, tool } : [];
  });
}

const glossary = parseGlossary(readFileSync(join(model, 'glossary.tsv'), 'utf8'));
const written = readdirSync(new URL('model-written/', OWN_DATA))
  .filter((file) => file.endsWith('.tsv'))
  .sort()
  .flatMap(writtenExamples);
const unseen = [...splits.heldOut, ...splits.excluded];
for (const { tool, ...example } of [...siteExamples(), ...serverExamples(), ...written]) {
  const entry = toolEntry(tool);
  if ('problem' in entry || unseen.includes(example.group)) continue;
  const graveName = harmInName(entry.definition.name) !== undefined;
  console.log(JSON.stringify({ ...example, ...summaryOf(entry.definition, glossary), graveName }));
}
