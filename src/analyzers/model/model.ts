import type { ToolDefinition } from '../../protocol/tool';
import { startEncoder } from './encoder';
import type { ModelFile } from './files';
import { parseGlossary } from './glossary';
import { type LinearWeights, type Logits, linearLogits } from './linear';
import { summaryOf } from './summary';

/** How likely a tool is to be of each class. They add up to 1. */
export type Chances = { read: number; write: number; consequential: number };
export type Model = (definition: ToolDefinition) => Promise<Chances>;

/** Fitted on apps that were not trained on. The linear model answers alone where it is surer than `alone`. */
type Calibration = { encoder: number; linear: number; alone: number };

function chancesOf(logits: Logits): Chances {
  const [read = 0, write = 0, consequential = 0] = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = read + write + consequential;
  if (!(total > 0)) throw new Error('The model gave no answer.');
  return { read: read / total, write: write / total, consequential: consequential / total };
}

export async function loadModel(read: (file: ModelFile) => Promise<Uint8Array>): Promise<Model> {
  const text = async (file: ModelFile) => new TextDecoder().decode(await read(file));
  const json = async (file: ModelFile) => JSON.parse(await text(file));
  const [encoderLogits, glossary, weights, calibration] = await Promise.all([
    Promise.all([read('runtime.wasm'), read('encoder.onnx'), json('tokenizer.json')]).then((files) =>
      startEncoder(...files),
    ),
    text('glossary.tsv').then(parseGlossary),
    json('linear.json') as Promise<LinearWeights>,
    json('calibration.json') as Promise<Calibration>,
  ]);

  return async (definition) => {
    const summary = summaryOf(definition, glossary);
    const byWords = linearLogits(weights, summary);
    const plain = chancesOf(byWords);
    if (Math.max(plain.read, plain.write, plain.consequential) > calibration.alone) return plain;
    const byMeaning = await encoderLogits(summary);
    return chancesOf(
      byMeaning.map((logit, at) => calibration.encoder * logit + calibration.linear * (byWords[at] ?? 0)),
    );
  };
}
